/** HCL, laid out as `tofu fmt` would leave it. */
import { type Declared, type Model, type Property, type Value, WHY_IGNORED } from './model.ts'
import { snakeCase } from './names.ts'
import { commentLines, indent, isPlainLines, oneLine, quoted, spaced } from './text.ts'

const graphemes = new Intl.Segmenter()
const widthOf = (text: string) => (/^[ -~]*$/.test(text) ? text.length : [...graphemes.segment(text)].length)
const pad = (text: string, width: number) => text + ' '.repeat(width - widthOf(text))

const untemplated = (text: string) => text.replaceAll(/([$%])\{/g, '$1$1{')

/** HCL has no way to write the mark of a template right before an escaped one, except by its number. */
function stringOf(text: string): string {
  const numbered = (marks: string) => marks.replaceAll('$', '\\u0024').replaceAll('%', '\\u0025')
  return untemplated(quoted(text.replaceAll(/\p{Cs}/gu, '\ufffd')).replaceAll(/[$%]+(?=[$%]\{)/g, numbered))
}

function textOf(text: string): string[] {
  if (!isPlainLines(text) || !text.endsWith('\n') || /[$%][$%]\{/.test(text)) return [stringOf(text)]
  const lines = untemplated(text).slice(0, -1).split('\n')
  let end = 'EOT'
  while (text.includes(end)) end += '_'
  return [`<<-${end}`, ...indent(lines), end]
}

const typeOf = ({ provider }: Declared) => `openstack_${provider.terraform}`
const labelOf = ({ words }: Declared) => words.join('_')

function addressOf(declared: Declared): string {
  if (declared.role === 'secret') return `var.${labelOf(declared)}`
  return `${declared.role === 'lookup' ? 'data.' : ''}${typeOf(declared)}.${labelOf(declared)}`
}

const keyOf = (key: string) =>
  /^[a-z_][\w-]*$/i.test(key) && !/^(for|null|true|false)$/.test(key) ? key : stringOf(key)

function listOf(items: string[]): string[] {
  const line = `[${items.join(', ')}]`
  return line.length <= 90 ? [line] : ['[', ...indent(items.map((item) => `${item},`)), ']']
}

function inline(value: Value): string {
  if (value.type === 'use')
    return [addressOf(value.of), ...(value.attribute ? [keyOf(snakeCase(value.attribute))] : [])].join('.')
  if (value.type === 'literal')
    return typeof value.value === 'string' ? stringOf(value.value) : String(value.value)
  if (value.type === 'list') return `[${value.items.map(inline).join(', ')}]`
  const pairs = value.properties.map((each) => `${keyOf(each.name)} = ${inline(each.value)}`)
  return pairs.length > 0 ? `{ ${pairs.join(', ')} }` : '{}'
}

function linesOf(value: Value): string[] {
  if (value.type === 'list') return listOf(value.items.map(inline))
  if (value.type === 'map') return ['{', ...indent(bodyOf(value.properties)), '}']
  return value.type === 'literal' && typeof value.value === 'string' ? textOf(value.value) : [inline(value)]
}

function aligned(rows: { key: string; text: string; remark?: string }[]): string[] {
  const width = Math.max(0, ...rows.map(({ key }) => widthOf(key)))
  const lines = rows.map(({ key, text }) => `${pad(key, width)} = ${text}`)
  return rows.map(({ remark }, index) => {
    const line = lines[index] ?? ''
    if (!remark) return line
    // Remarks line up only with those on the lines next to them.
    const first = rows.findLastIndex((row, at) => at < index && !row.remark) + 1
    const end = rows.findIndex((row, at) => at > index && !row.remark)
    const column = Math.max(...lines.slice(first, end < 0 ? undefined : end).map(widthOf))
    return `${pad(line, column)} # ${oneLine(remark)}`.trimEnd()
  })
}

const blockOf = (head: string, lines: string[]) => [`${head} {`, ...indent(lines), '}']

/** What fits on a line comes first, then longer values, then blocks. */
function bodyOf(properties: Property[]): string[] {
  const short: Parameters<typeof aligned>[0] = []
  const [long, blocks]: [string[][], string[][]] = [[], []]
  for (const { name, value, remark } of properties) {
    const nested = (value.type === 'list' ? value.items : [value]).flatMap((each) =>
      each.type === 'block' ? [blockOf(name, bodyOf(each.properties))] : [],
    )
    blocks.push(...nested)
    if (nested.length > 0) continue
    const [text = '', ...rest] = linesOf(value)
    if (rest.length === 0) short.push({ key: keyOf(name), text, remark })
    else long.push([...commentLines(remark ? [remark] : [], '#'), `${keyOf(name)} = ${text}`, ...rest])
  }
  return spaced([aligned(short), ...long, ...blocks])
}

function lifecycleOf({ protect, ignored }: Declared): string[] {
  const [first, ...rest] = listOf(ignored)
  const lines = spaced([
    protect ? ['prevent_destroy = true'] : [],
    ignored.length > 0 ? [`# ${WHY_IGNORED}`, `ignore_changes = ${first}`, ...rest] : [],
  ])
  return lines.length > 0 ? blockOf('lifecycle', lines) : []
}

function declarationOf(declared: Declared): string[] {
  const { role, properties, notes, importId } = declared
  if (role === 'secret')
    return blockOf(`variable "${labelOf(declared)}"`, ['type      = string', 'sensitive = true'])
  const head = `${role === 'lookup' ? 'data' : 'resource'} "${typeOf(declared)}" "${labelOf(declared)}"`
  return spaced([
    [...commentLines(notes, '#'), ...blockOf(head, spaced([bodyOf(properties), lifecycleOf(declared)]))],
    importId === undefined
      ? []
      : blockOf('import', [`to = ${addressOf(declared)}`, `id = ${stringOf(importId)}`]),
  ])
}

export function writeOpenTofu({ region, notes, declared }: Model): string[] {
  const source = ['source  = "terraform-provider-openstack/openstack"', 'version = "~> 3.0"']
  return spaced([
    commentLines(notes, '#'),
    blockOf('terraform', blockOf('required_providers', blockOf('openstack =', source))),
    blockOf('provider "openstack"', [`region = ${stringOf(region)}`]),
    ...declared.filter(({ role }) => role === 'secret').map(declarationOf),
    ...declared.filter(({ role }) => role !== 'secret').map(declarationOf),
  ])
}
