/** Where a template or an environment names other files. */
import { isAlias, isPair, isScalar, type Pair, visit } from 'yaml'

import type { Parsed } from './document.ts'

export interface Reference {
  /** As written. */
  name: string
  /** `template`: Heat makes a nested stack of it. `misnamed`: meant as one, but Heat would not see that. */
  as: 'file' | 'template' | 'misnamed'
  line: number
  /** Of the name in the text. */
  range: [number, number]
  /** A registry's `base_url`, which its names start from. */
  base?: string
}

const keyOf = (node: unknown) => (isPair(node) && isScalar(node.key) ? String(node.key.value) : undefined)

type Judge = (key: string, name: string, above: string[]) => Reference['as'] | undefined

function find({ document, lineAt }: Parsed, judge: Judge): Reference[] {
  const found: Reference[] = []
  const anchors = new Map<string | undefined, unknown>()
  visit(document, {
    Node: (_index, node) => void anchors.set(node.anchor, node),
    Pair(_index, pair: Pair, ancestors) {
      const { value: node } = pair
      const key = keyOf(pair) ?? ''
      const target = isAlias(node) ? anchors.get(node.source) : node
      if (!isScalar(target) || typeof target.value !== 'string' || !(isAlias(node) || isScalar(node))) return
      const as = judge(
        key,
        target.value,
        ancestors.flatMap((each) => keyOf(each) ?? []),
      )
      const [start = 0, end = 0] = node.range ?? []
      if (as) found.push({ name: target.value.trim(), as, line: lineAt(start), range: [start, end] })
    },
  })
  return found
}

const typeAs = (name: string) =>
  /\.(yaml|template)$/.test(name)
    ? 'template'
    : /\.(yml|json|yaml|template)$/i.test(name)
      ? 'misnamed'
      : undefined

export function templateReferences(parsed: Parsed): Reference[] {
  return find(parsed, (key, name, above) => {
    if (key === 'get_file') return 'file'
    if (key.toLowerCase() !== 'type' || above[0]?.toLowerCase() !== 'resources') return undefined
    // Deeper down, `type` may be any property's name, and only Heat's own endings make it a template.
    return above.length === 2 || typeAs(name) === 'template' ? typeAs(name) : undefined
  })
}

export function registryReferences(parsed: Parsed): Reference[] {
  const base = parsed.document.getIn(['resource_registry', 'base_url'])
  const found = find(parsed, (key, name, above) =>
    above[0] !== 'resource_registry' ||
    ['base_url', 'hooks', 'restricted_actions'].includes(key) ||
    name.includes('::')
      ? undefined
      : (typeAs(name) ?? 'misnamed'),
  )
  return typeof base === 'string'
    ? found.map((each) => ({ ...each, base: base.replace(/\/?$/, '/') }))
    : found
}

/** Changes the names alone, so comments and everything else stay as they were written. */
export function rewrite(
  text: string,
  references: Reference[],
  nameFor: (reference: Reference) => string,
): string {
  const parts: string[] = []
  let done = 0
  for (const reference of references.toSorted((a, b) => a.range[0] - b.range[0])) {
    const [name, [start, end]] = [nameFor(reference), reference.range]
    // A block scalar's range takes in the end of its line.
    const lineEnd = text[end - 1] === '\n' ? '\n' : ''
    if (name === reference.name && !lineEnd) continue
    parts.push(text.slice(done, start), JSON.stringify(name), lineEnd)
    done = end
  }
  return parts.join('') + text.slice(done)
}
