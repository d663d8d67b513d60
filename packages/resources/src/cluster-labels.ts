/** How Magnum combines the labels of a cluster or node group with its parent's. */
type Labels = Record<string, string>

export interface EffectiveLabel {
  key: string
  value: string
  /** `dropped`: the parent has it, and the result does not. */
  source: 'inherited' | 'added' | 'overridden' | 'dropped'
  /** For an overridden label, the parent's value. */
  was?: string
}

/** Without `merge`, one label of its own displaces all of the parent's. */
export function combineLabels(parent: Labels, own: Labels = {}, merge = false): Labels {
  return merge || Object.keys(own).length === 0 ? { ...parent, ...own } : own
}

/** Where each label of `result` comes from, by key. */
export function explainLabels(parent: Labels, result: Labels): EffectiveLabel[] {
  const inherited = new Map(Object.entries(parent))
  const present = Object.entries(result).map(([key, value]): EffectiveLabel => {
    const was = inherited.get(key)
    if (was === undefined) return { key, value, source: 'added' }
    return was === value ? { key, value, source: 'inherited' } : { key, value, source: 'overridden', was }
  })
  const dropped = [...inherited]
    .filter(([key]) => !Object.hasOwn(result, key))
    .map(([key, value]): EffectiveLabel => ({ key, value, source: 'dropped' }))
  return [...present, ...dropped].toSorted((a, b) => a.key.localeCompare(b.key))
}

/** As labels these are fixed for good, whereas a node group's bounds can be changed. */
export const AUTOSCALER_LABELS = ['min_node_count', 'max_node_count']
