/** Reads YAML and JSON the way that Heat does, which is through PyYAML. */
import {
  type Document,
  isAlias,
  isCollection,
  isPair,
  isScalar,
  LineCounter,
  parseDocument,
  type ScalarTag,
  stringify,
  type Tags,
  visit,
} from 'yaml'

import { type Inputs, isObject } from '../values.ts'
import { bytesOf, inKiB, LIMITS } from './limits.ts'

export interface Flaw {
  /** Left out for the text that stands in `Bin`. */
  file?: string
  /** Counted from 1. */
  line?: number
  message: string
}

export interface Parsed {
  text: string
  value: Inputs
  document: Document.Parsed
  lineAt: (offset: number) => number
}

export function describeFlaw({ file, line, message }: Flaw): string {
  const place = [file, line && `${file ? 'line' : 'Line'} ${line}`].filter(Boolean).join(', ')
  return place ? `${place}: ${message}` : message
}

const narrowed = (tag: ScalarTag, test: RegExp): ScalarTag => ({ ...tag, test })

/** YAML 1.1, except that dates and the letters y and n are text, and a float needs its point. */
function asHeatReads(tags: Tags): Tags {
  return tags.flatMap((tag) => {
    if (typeof tag === 'string' || !('test' in tag) || !tag.test) return [tag]
    if (tag.tag.endsWith(':timestamp')) return []
    if (tag.tag.endsWith(':bool'))
      return narrowed(
        tag,
        tag.test.test('true')
          ? /^(?:[Yy]es|YES|[Tt]rue|TRUE|[Oo]n|ON)$/
          : /^(?:[Nn]o|NO|[Ff]alse|FALSE|[Oo]ff|OFF)$/,
      )
    if (tag.format === 'EXP') return narrowed(tag, /^(?:[-+]?\d[\d_]*\.[\d_]*|\.\d[\d_]*)[eE][-+]\d+$/)
    if (tag.format === 'TIME' && tag.tag.endsWith(':int'))
      return narrowed(tag, /^[-+]?[1-9][\d_]*(?::[0-5]?\d)+$/)
    if (tag.format) return [tag]
    if (tag.tag.endsWith(':int')) return narrowed(tag, /^[-+]?(?:0|[1-9][\d_]*)$/)
    return tag.test.test('1.5') ? narrowed(tag, /^(?:[-+]?\d[\d_]*\.[\d_]*|\.\d[\d_]*)$/) : [tag]
  })
}

const TOO_DEEP = `It nests maps and lists more than ${LIMITS.depth} deep.`

const WORDS: Record<string, string | undefined> = {
  MULTIPLE_DOCS: 'Heat reads one document from a file, and a second starts here.',
  RESOURCE_EXHAUSTION: TOO_DEEP,
}

/** Counts without expanding anything, so that a bomb of aliases costs no more than its text. */
function excessOf(document: Document.Parsed): string | undefined {
  const anchors = new Map<string, unknown>()
  const sizes = new Map<unknown, number>()
  let aliases = 0
  const sizeOf = (node: unknown, depth: number): number => {
    if (depth > LIMITS.depth) return Number.NaN
    if (isAlias(node)) aliases += 1
    // An anchor that is still being counted holds its own alias, and so has no end.
    if (isAlias(node)) return anchors.has(node.source) ? (sizes.get(anchors.get(node.source)) ?? Infinity) : 1
    if (isPair(node)) return sizeOf(node.key, depth) + sizeOf(node.value, depth)
    if (isObject(node) && typeof node.anchor === 'string') anchors.set(node.anchor, node)
    const items: unknown[] = isCollection(node) ? node.items : []
    const own = isScalar(node) ? Math.ceil((String(node.value).length + 1) / 20) : 1
    const size = items.reduce((sum: number, item) => sum + sizeOf(item, depth + 1), own)
    sizes.set(node, size)
    return size
  }
  const size = sizeOf(document.contents, 0)
  if (Number.isNaN(size)) return TOO_DEEP
  if (aliases > LIMITS.aliases) return `It has more than ${LIMITS.aliases.toLocaleString('en')} aliases.`
  return size > LIMITS.values
    ? `With its aliases written out, it has more than ${LIMITS.values.toLocaleString('en')} values.`
    : undefined
}

function fromJson(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    return undefined
  }
}

/** Heat takes neither a byte order mark nor, in a script that it hands to a guest, Windows' line ends. */
export const tidy = (text: string): string => text.replace(/^\uFEFF/, '').replaceAll('\r\n', '\n')

function read(given: string): Parsed | Flaw[] {
  const text = tidy(given).replaceAll('\r', '\n')
  const bytes = bytesOf(text)
  if (bytes > LIMITS.fileBytes)
    return [{ message: `It is ${inKiB(bytes)}, and the limit is ${inKiB(LIMITS.fileBytes)}.` }]
  const lineCounter = new LineCounter()
  const lineAt = (offset: number) => lineCounter.linePos(offset).line
  const options = { lineCounter, prettyErrors: false, uniqueKeys: false, logLevel: 'error' } as const
  const json = fromJson(text)
  // JSON holds a tab only between its tokens, where YAML may not allow one.
  const document = parseDocument(json === undefined ? text : text.replaceAll('\t', ' '), {
    ...options,
    version: '1.1',
    customTags: asHeatReads,
  })
  const errors = [
    ...document.errors,
    ...document.warnings.filter(({ code }) => code === 'TAG_RESOLVE_FAILED'),
  ]
  const flaws = errors.slice(0, 20).map(({ pos, code, message }): Flaw => ({
    line: lineAt(pos[0]),
    message: WORDS[code] ?? `${message}.`,
  }))
  const excess = flaws.length > 0 ? undefined : excessOf(document)
  if (excess) flaws.push({ message: excess })
  const anchors = new Set<string>()
  if (flaws.length === 0)
    visit(document, {
      Node(_key, node) {
        if (!isAlias(node)) return void anchors.add(node.anchor ?? '')
        if (!anchors.has(node.source))
          flaws.push({
            line: lineAt(node.range?.[0] ?? 0),
            message: `No anchor &${node.source} comes before this.`,
          })
      },
    })
  if (flaws.length > 0) return flaws
  try {
    const value: unknown = json ?? document.toJS({ maxAliasCount: -1 }) ?? {}
    return isObject(value)
      ? { text, value, document, lineAt }
      : [{ line: 1, message: 'It is not a map of keys and values.' }]
  } catch (error) {
    return [{ message: `${error instanceof Error ? error.message : 'It cannot be read'}.` }]
  }
}

/** A plan, like a form while someone types, reads the same few texts over and over. */
const recent = new Map<string, Parsed | Flaw[]>()
let recentLength = 0

/** A document that must be a map. An empty one counts as an empty map. The result is shared: do not change it. */
export function parse(text: string, file?: string): Parsed | Flaw[] {
  if (recentLength > 2 * LIMITS.totalBytes) {
    recent.clear()
    recentLength = 0
  }
  const result = recent.get(text) ?? read(text)
  if (!recent.has(text)) recentLength += text.length + 1000
  recent.set(text, result)
  return isParsed(result) ? result : result.map((flaw) => ({ file, ...flaw }))
}

export const isParsed = (result: Parsed | Flaw[] | undefined): result is Parsed => isObject(result)

const VERSION_KEYS = ['heat_template_version', 'HeatTemplateFormatVersion', 'AWSTemplateFormatVersion']

export const isTemplate = (value: Inputs): boolean => VERSION_KEYS.some((key) => key in value)

const SECTIONS = [
  ...VERSION_KEYS,
  'description',
  'parameter_groups',
  'parameters',
  'conditions',
  'resources',
  'outputs',
]

/** Text that Heat reads back as this value, with a template's sections in their usual order. */
export function write(value: Inputs): string {
  const rank = ([key]: [string, unknown]) =>
    SECTIONS.includes(key) ? SECTIONS.indexOf(key) : SECTIONS.length
  const ordered = Object.fromEntries(Object.entries(value).toSorted((a, b) => rank(a) - rank(b)))
  return stringify(ordered, { version: '1.1', lineWidth: 0, aliasDuplicateObjects: false })
}

/** A section that is missing or left empty is an empty one. */
export const mapOf = (value: unknown): Inputs => (isObject(value) ? value : {})
