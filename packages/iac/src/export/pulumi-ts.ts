/** TypeScript, in the style of Pulumi's own examples. */
import { type Declared, type Model, optionsOf, type Property, type Value, WHY_IGNORED } from './model.ts'
import { camelCase } from './names.ts'
import { commentLines, isPlainLines, oneLine, quoted, spaced } from './text.ts'

const STEP = '    '
const isIdentifier = (name: string) => /^[a-z_$][\w$]*$/i.test(name)

function keyOf(name: string): string {
  // Written any other way, this key would set the object's prototype.
  if (name === '__proto__') return `[${quoted(name)}]`
  return isIdentifier(name) ? name : quoted(name)
}

function objectOf(properties: Property[], margin: string, preface: Record<string, string> = {}): string {
  const inner = margin + STEP
  const lines = properties.flatMap(({ name, value, remark }) => [
    ...(Object.hasOwn(preface, name) ? [`${inner}// ${preface[name]}`] : []),
    `${inner}${keyOf(name)}: ${expressionOf(value, inner)},${remark ? ` // ${oneLine(remark)}` : ''}`,
  ])
  return lines.length > 0 ? ['{', ...lines, `${margin}}`].join('\n') : '{}'
}

function expressionOf(value: Value, margin: string): string {
  if (value.type === 'use') {
    const { of, attribute } = value
    if (!attribute) return camelCase(of.words)
    return camelCase(of.words) + (isIdentifier(attribute) ? `.${attribute}` : `[${quoted(attribute)}]`)
  }
  if (value.type === 'literal') {
    const text = value.value
    if (typeof text !== 'string') return String(text)
    return isPlainLines(text) ? `\`${text.replaceAll(/[\\`]|\$\{/g, '\\$&')}\`` : quoted(text)
  }
  if (value.type !== 'list') return objectOf(value.properties, margin)
  const line = `[${value.items.map((item) => expressionOf(item, margin)).join(', ')}]`
  if (value.items.length < 2 || (line.length <= 80 && !line.includes('\n'))) return line
  const items = value.items.map((item) => `${margin}${STEP}${expressionOf(item, margin + STEP)},`)
  return ['[', ...items, `${margin}]`].join('\n')
}

function statementOf(declared: Declared): string[] {
  const { role, words, provider, properties, notes } = declared
  const start = `const ${camelCase(words)} =`
  if (role === 'secret') return [`${start} config.requireSecret(${quoted(camelCase(words))});`]
  const callee = `openstack.${provider.pulumi.replace(/\/.*:/, '.')}`
  if (role === 'lookup') return [`${start} ${callee}Output(${objectOf(properties, '')});`]
  const options = optionsOf(declared)
  const args = [
    quoted(words.join('-')),
    objectOf(properties, ''),
    ...(options.length > 0 ? [objectOf(options, '', { ignoreChanges: WHY_IGNORED })] : []),
  ]
  return [...commentLines(notes, '//'), `${start} new ${callee}(${args.join(', ')});`]
}

export function writePulumiTs({ notes, declared }: Model): string[] {
  const secrets = declared.filter(({ role }) => role === 'secret').flatMap(statementOf)
  const hasSecrets = secrets.length > 0
  return spaced([
    commentLines(notes, '//'),
    [
      'import * as openstack from "@pulumi/openstack";',
      ...(hasSecrets ? ['import * as pulumi from "@pulumi/pulumi";'] : []),
    ],
    hasSecrets ? ['const config = new pulumi.Config();', ...secrets] : [],
    ...declared.filter(({ role }) => role !== 'secret').map(statementOf),
  ])
}
