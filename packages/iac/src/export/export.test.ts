import { execFileSync } from 'node:child_process'
import { runInNewContext } from 'node:vm'

import { allKinds, type ExportFormat, type Inputs, SECRET } from '@sextant/resources'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { parse } from 'yaml'

import { type Exported, writeCode, writeCurl } from './index.ts'

const SEEDED = { seed: 6, numRuns: 300 }
const CHARACTERS = '$%{}"\'`\\\n\n\n\r\t #:-aé\u0085\u2028\0'.split('')
const PIECES = [...CHARACTERS, ...'${ %{ EOT no 010 1_0 😀 fn:: */'.split(' ')]
const oddText = fc.string({ unit: fc.constantFrom(...PIECES), minLength: 1, maxLength: 12 })

const write = (format: ExportFormat, ...resources: Exported[]) =>
  writeCode(format, { name: 'p', region: 'R', resources }).text

const instanceWith = (text: string, key: string): Exported => ({
  kind: 'instance',
  name: text,
  inputs: { name: text, metadata: { [key]: text }, userData: text },
  notes: [text],
})

/** Runs a program against a provider that only notes each resource's properties. */
function run(source: string): Inputs[] {
  const made: Inputs[] = []
  const type = new Proxy(Object, { construct: (_target, [, inputs]) => made[made.push(inputs) - 1] ?? {} })
  const pulumi = {
    Config: class {
      requireSecret = String
    },
  }
  const openstack = new Proxy({}, { get: () => new Proxy({}, { get: () => type }) })
  runInNewContext(source.replaceAll(/^import .*$/gm, ''), { openstack, pulumi })
  return JSON.parse(JSON.stringify(made))
}

test('any text survives TypeScript', () => {
  fc.assert(
    fc.property(oddText, fc.oneof(oddText, fc.constant('__proto__')), (text, key) => {
      const resource = instanceWith(text, key)
      expect(run(write('pulumi-ts', resource))).toEqual([{ ...resource.inputs, region: 'R' }])
    }),
    SEEDED,
  )
})

test('any text survives YAML, in either of its versions', () => {
  const read = (text: string) => text.replaceAll(/\$\$|\$\{fn\}/g, (mark) => (mark === '$$' ? '$' : 'fn'))
  fc.assert(
    fc.property(oddText, oddText, fc.constantFrom('1.1', '1.2'), (text, key, version) => {
      const { resources } = parse(write('pulumi-yaml', instanceWith(text, key)), { version })
      const [{ properties } = { properties: {} }] = Object.values<{ properties: Inputs }>(resources)
      const written = [
        properties.name,
        properties.userData,
        ...Object.entries(properties.metadata ?? {}).flat(),
      ]
      expect(written.map((each) => read(each as string))).toEqual([text, text, key, text])
      expect(written[2]).not.toMatch(/^fn::/)
    }),
    SEEDED,
  )
})

test('HCL takes no text for a template, and keeps lines as lines where that is exact', () => {
  const hcl = (userData: string) => write('opentofu', { kind: 'instance', name: 'a', inputs: { userData } })
  expect(hcl('"${a}" %{b} $${c}\r\n')).toContain('= "\\"$${a}\\" %%{b} \\u0024$${c}\\u000d\\n"')
  expect(hcl('echo ${a}\n\n  EOT\n')).toContain('<<-EOT_\n    echo $${a}\n\n      EOT\n  EOT_\n')
  expect(hcl('  indented\n')).toContain(String.raw`= "  indented\n"`)
})

test('a shell hands curl the body as it is', () => {
  const body = { changes: fc.sample(oddText, SEEDED) }
  const script = writeCurl({ sessionUrl: 'session', scopeUrl: "it's", path: '/plans', body })
  const standIns = `curl() { for last; do :; done; printf '%s\\001' "$last"; }; jq() { cat; }`
  const output = execFileSync('sh', ['-c', `${standIns}\n${script}`], { encoding: 'utf8' })
  expect(JSON.parse(output.split('\u0001')[0] ?? '')).toEqual(body)
})

test('resources come after what they use, under names that differ', () => {
  const group = (id: string, name: string): Exported => ({
    kind: 'securityGroup',
    id,
    name,
    inputs: { name },
  })
  const names = ['new', 'web 1', 'web1', '1', '日本', 'Web-1']
  const instance = { kind: 'instance', name: 'new', inputs: { securityGroupIds: ['0'], adminPass: SECRET } }
  const groups = names.map((name, index) => group(String(index), name))
  expect(write('pulumi-ts', instance, ...groups).match(/(?<=^const )\w+/gm)).toEqual([
    'config',
    'newInstanceAdminPass',
    'newSecurityGroup',
    'newInstance',
    'web1',
    'web1SecurityGroup',
    'securityGroup1',
    'securityGroup',
    'web1SecurityGroup2',
  ])
})

test('a reference is spelled as the provider will read it back', () => {
  const network = { id: 'n1', name: 'shared', unique: false }
  const { text } = writeCode('pulumi-yaml', {
    name: 'p',
    region: 'R',
    targets: { 'network:shared': network, 'network:n1': network },
    resources: [
      { kind: 'floatingIp', name: '', inputs: { pool: 'shared' } },
      { kind: 'interfaceAttach', name: '', inputs: { networkId: 'shared' } },
      { kind: 'instance', name: '', inputs: { networks: [{ name: 'shared' }] } },
      { kind: 'clusterTemplate', name: '', inputs: { fixedNetwork: 'shared', externalNetworkId: 'n1' } },
    ],
  })
  expect(Object.values(parse(text).resources)).toMatchObject([
    { properties: { pool: 'shared' } },
    { properties: { networkId: 'n1' } },
    { properties: { networks: [{ uuid: 'n1' }] } },
    { properties: { fixedNetwork: 'shared', externalNetworkId: 'n1' } },
  ])
})

test('a form in any state can be written', () => {
  const anyResource = fc.constantFrom(...allKinds.filter(({ provider }) => provider)).chain((kind) => {
    const names = kind.inputFields.flatMap(({ name, shape }) => [
      name,
      ...(JSON.stringify(shape).match(/(?<="name":")\w+/g) ?? []),
    ])
    const key = fc.constantFrom(...names, '$ref', 'output', '$secret')
    const value = fc.anything({
      key,
      maxDepth: 2,
      values: [oddText, fc.boolean(), fc.integer(), fc.constant(null)],
    })
    return fc.dictionary(key, value).map((inputs) => ({ kind: kind.name, name: '', inputs }))
  })
  fc.assert(
    fc.property(anyResource, (resource) => {
      expect(write('opentofu', resource)).toContain('resource "openstack_')
      expect(run(write('pulumi-ts', resource)).length).toBeGreaterThan(0)
      expect(parse(write('pulumi-yaml', resource))).toHaveProperty('resources')
    }),
    SEEDED,
  )
})
