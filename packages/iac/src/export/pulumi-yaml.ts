import { Document, type Node, Pair, Scalar, YAMLMap, YAMLSeq } from 'yaml'

import { type Declared, type Model, optionsOf, type Property, type Value, WHY_IGNORED } from './model.ts'
import { camelCase } from './names.ts'
import { commentLines, escapeUnseen, isPlainLines, oneLine, spaced } from './text.ts'

/** Pulumi takes a key that starts like this for a function, unless a variable supplies the start. */
const FUNCTION = /^fn::/i

const nameOf = ({ role, words }: Declared) => (role === 'secret' ? camelCase(words) : words.join('-'))

const uninterpolated = (text: string) => text.replaceAll(/\$(?=[${])/g, '$$$$')

const commentOf = (notes: string[]) => commentLines(notes, '').join('\n') || undefined

function scalarOf(text: string, isKey = false): Scalar {
  const scalar = new Scalar(text)
  if (!isKey && isPlainLines(text) && !text.endsWith('\n\n')) scalar.type = 'BLOCK_LITERAL'
  else if (/[\n\t]|^(<<|=)$/.test(text) || escapeUnseen(text) !== text) scalar.type = 'QUOTE_DOUBLE'
  return scalar
}

function mapOf(pairs: [key: string | Scalar, value: Node | string | boolean][]): YAMLMap {
  const map = new YAMLMap()
  map.items = pairs
    .filter(([, value]) => !(value instanceof YAMLMap) || value.items.length > 0)
    .map(([key, value]) => new Pair(key, value))
  return map
}

class Writer {
  needsPrefix = false

  #key(name: string): Scalar {
    const text = uninterpolated(name)
    if (!FUNCTION.test(text)) return scalarOf(text, true)
    this.needsPrefix = true
    return scalarOf(text.startsWith('fn') ? `\${fn}${text.slice(2)}` : text, true)
  }

  #node(value: Value): Node {
    if (value.type === 'use')
      return scalarOf(`\${${[nameOf(value.of), value.attribute ?? []].flat().join('.')}}`)
    if (value.type === 'literal')
      return typeof value.value === 'string' ? scalarOf(uninterpolated(value.value)) : new Scalar(value.value)
    if (value.type !== 'list') return this.#map(value.properties)
    const list = new YAMLSeq()
    list.items = value.items.map((item) => this.#node(item))
    return list
  }

  #map(properties: Property[]): YAMLMap {
    const map = new YAMLMap()
    map.items = properties.map(({ name, value, remark }) => {
      const [key, node] = [this.#key(name), this.#node(value)]
      if (remark && node instanceof Scalar) node.comment = ` ${oneLine(remark)}`
      else if (remark) key.commentBefore = commentOf([remark])
      return new Pair(key, node)
    })
    return map
  }

  entry(declared: Declared, index: number): [Scalar, YAMLMap] {
    const { role, provider, properties, notes, ignored } = declared
    const key = Object.assign(scalarOf(nameOf(declared)), {
      commentBefore: commentOf(notes),
      spaceBefore: index > 0 && role === 'resource',
    })
    const token = `openstack:${provider.pulumi.replace(/\/.*:/, ':')}`
    if (role === 'secret')
      return [
        key,
        mapOf([
          ['type', 'string'],
          ['secret', true],
        ]),
      ]
    if (role === 'lookup')
      return [
        key,
        mapOf([
          [
            'fn::invoke',
            mapOf([
              ['function', token],
              ['arguments', this.#map(properties)],
            ]),
          ],
        ]),
      ]
    const options = this.#map(optionsOf(declared))
    const last = options.items.at(-1)?.key
    if (ignored.length > 0 && last instanceof Scalar) last.commentBefore = commentOf([WHY_IGNORED])
    return [
      key,
      mapOf([
        ['type', token],
        ['properties', this.#map(properties)],
        ['options', options],
      ]),
    ]
  }
}

/** Pulumi's reader also knows the numbers and dates of YAML 1.1, so text that looks like those is quoted. */
function linesOf(contents: YAMLMap): string[] {
  if (contents.items.length === 0) return []
  const document = new Document(contents, { compat: 'yaml-1.1' })
  const text = document.toString({ lineWidth: 0, doubleQuotedAsJSON: true })
  return [escapeUnseen(text).slice(0, -1)]
}

export function writePulumiYaml({ name, notes, declared }: Model): string[] {
  const writer = new Writer()
  const [config = [], variables = [], resources = []] = (['secret', 'lookup', 'resource'] as const).map(
    (role) => declared.filter((each) => each.role === role).map((each, index) => writer.entry(each, index)),
  )
  const prefix: [string, string][] = writer.needsPrefix ? [['fn', 'fn']] : []
  return spaced([
    commentLines(notes, '#'),
    linesOf(
      mapOf([
        ['name', name],
        ['runtime', 'yaml'],
      ]),
    ),
    linesOf(mapOf([['config', mapOf(config)]])),
    linesOf(mapOf([['variables', mapOf([...prefix, ...variables])]])),
    resources.length > 0 ? linesOf(mapOf([['resources', mapOf(resources)]])) : ['resources: {}'],
  ])
}
