import { type Field, fits, isObject, isSecret, pairItems } from '@sextant/resources'

function itemsOf(field: Field, value: unknown): unknown[] {
  if (Array.isArray(value)) return value
  if (field.shape.type !== 'map' || !isObject(value)) return []
  return Object.entries(value).map(([key, item]) => ({ [key]: item }))
}

/** What leaves and joins a list or a map, and how much stays. Undefined where that does not tell the change. */
export function itemChanges(field: Field, from: unknown, to: unknown) {
  const { shape } = field
  if ((shape.type !== 'list' && shape.type !== 'map') || isSecret(from) || isSecret(to)) return undefined
  const item = shape.type === 'list' ? { ...field, shape: shape.item } : field
  const [before, after] = [itemsOf(field, from), itemsOf(field, to)]
  const pairs = pairItems(after, before, (wanted, present) => fits(item, wanted, present))
  const added = after.filter((_, index) => pairs[index] === -1)
  const removed = before.filter((_, index) => !pairs.includes(index))
  return added.length + removed.length > 0 ? { removed, added, kept: after.length - added.length } : undefined
}
