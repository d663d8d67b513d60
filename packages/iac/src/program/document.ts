/** YAML as a plain tree in which every value knows its line. */
import { isAlias, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument } from 'yaml'

import { Fatal, type Findings } from './findings.ts'

export interface Entry {
  /** The line of its key, for a value in a map. */
  line: number
  value: string | number | boolean | null | Entry[] | Map<string, Entry>
}

/** Counted with aliases expanded, as a few lines of them can stand for billions. */
const MAX_VALUES = 200_000
const MAX_DEPTH = 50

/** As copied from a chat or a README. The fence's lines stay, empty, so that the others keep their numbers. */
const FENCED = /^(\n*)```\w*(\n[^]*\n)```\s*$/

export const mapOf = (entry?: Entry): Map<string, Entry> =>
  entry?.value instanceof Map ? entry.value : new Map<string, Entry>()

/** An exact spelling beats one in other letter case. */
export function spelled(names: Iterable<string>, given: string): string | undefined {
  const all = [...names]
  return all.includes(given) ? given : all.find((name) => name.toLowerCase() === given.toLowerCase())
}

export function child(entry: Entry | undefined, name: string): Entry | undefined {
  const map = mapOf(entry)
  return map.get(name) ?? map.get(spelled(map.keys(), name) ?? name)
}

export function parse(source: string, findings: Findings): Entry {
  const counter = new LineCounter()
  const text = source
    .replace(/^\uFEFF/, '')
    .replaceAll(/\r\n?/g, '\n')
    .replace(FENCED, '$1$2')
  // The library's own search for repeated keys takes quadratic time.
  const document = parseDocument(text, { lineCounter: counter, uniqueKeys: false, prettyErrors: false })
  const [error] = document.errors
  if (error) {
    const odd = text.indexOf('\u00A0')
    if (odd >= 0)
      throw new Fatal(
        counter.linePos(odd).line,
        'This is not valid YAML, and this line has a no-break space.',
      )
    const why =
      error.code === 'MULTIPLE_DOCS' ? 'It holds several documents, and a program is one' : error.message
    throw new Fatal(counter.linePos(error.pos[0]).line, `This is not valid YAML. ${why}.`)
  }

  const anchors = new Map<string, unknown>()
  let count = 0
  function convert(node: unknown, fallback: number, depth: number): Entry {
    const line = isNode(node) && node.range ? counter.linePos(node.range[0]).line : fallback
    if (++count > MAX_VALUES) throw new Fatal(line, 'A program may hold at most 200,000 values.')
    if (depth > MAX_DEPTH) throw new Fatal(line, `A program may nest values at most ${MAX_DEPTH} deep.`)
    if (isAlias(node)) {
      if (!anchors.has(node.source)) throw new Fatal(line, `There is no anchor named ${node.source}.`)
      return { ...convert(anchors.get(node.source), line, depth + 1), line }
    }
    if (isNode(node) && node.anchor) anchors.set(node.anchor, node)
    if (isSeq(node)) return { line, value: node.items.map((item) => convert(item, line, depth + 1)) }
    if (!isMap(node)) return { line, value: isScalar(node) ? scalarOf(node.value, node.source) : null }

    const [merged, own] = [new Map<string, Entry>(), new Map<string, Entry>()]
    for (const pair of node.items) {
      const key = convert(pair.key, line, depth + 1)
      const { value } = convert(pair.value, key.line, depth + 1)
      const name = typeof key.value === 'object' ? '' : String(key.value)
      if (name === '<<' && isScalar(pair.key) && pair.key.type === 'PLAIN') {
        const bases = Array.isArray(value) ? value.toReversed() : [{ line, value }]
        for (const [each, entry] of bases.flatMap((base) => [...mapOf(base)])) merged.set(each, entry)
      } else if (typeof key.value === 'object') findings.add('', key.line, 'A key must be text.')
      else if (own.has(name)) findings.add('', key.line, `${name} is given twice.`)
      else own.set(name, { line: key.line, value })
    }
    return { line, value: new Map([...merged, ...own]) }
  }
  return convert(document.contents, 1, 0)
}

/** A number that would not read back as it was written, such as the version 1.10, stays text. */
function scalarOf(value: unknown, source = ''): string | number | boolean | null {
  if (typeof value === 'number') return String(value) === source ? value : source
  return typeof value === 'string' || typeof value === 'boolean' || value === null ? value : source
}
