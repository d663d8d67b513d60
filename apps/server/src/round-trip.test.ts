/** For valid inputs of every kind: creating then planning is no change, and exporting then applying makes the same. */
import { allKinds, applyPatch, bootIndexOf, findKind, isEmpty, nestedFields } from '@sextant/resources'
import fc from 'fast-check'
import { afterAll, expect, test } from 'vitest'
import { parse } from 'yaml'

import { startConsole } from './test/console.ts'
import { furnishForCases, kindCases } from './test/kind-cases.ts'

const app = await startConsole()
afterAll(() => app.close())
const table = kindCases(await furnishForCases(app))

const TEMPLATE = {
  name: 'base',
  image: 'fedora-coreos',
  coe: 'kubernetes',
  flavor: 'm1.small',
  masterFlavor: 'm1.small',
  externalNetworkId: 'public',
}
await app.create('clusterTemplate', TEMPLATE)
await app.create('cluster', { name: 'parent', clusterTemplateId: 'base' })

const pieces = [
  '${a}',
  '$${',
  '%{',
  '$',
  '"',
  "'",
  '\\',
  '`',
  '#',
  ': ',
  '- ',
  'é',
  'x',
  '1.10',
  'no',
  'fn::join',
  '\n',
  ' ',
]
const text = fc.string({ unit: fc.constantFrom(...pieces), minLength: 1, maxLength: 5 })
const line = text.map((each) => `a${each.replaceAll('\n', '')}z`)
const labels = fc.dictionary(
  fc.constantFrom('tier', 'kube_tag', 'a.b'),
  fc.constantFrom('1.10', 'true', '${a}', 'v1.30.1'),
  { noNullPrototype: true },
)
const count = fc.integer({ min: 1, max: 3 })
const Bin = (comment) =>
  `heat_template_version: rocky\n# ${comment}\nparameters: {motto: {type: string, default: none}}\n`

/** What is laid over the rows of each kind's cases. */
const free = {
  instance: {
    name: line,
    userData: text.map((each) => `#!/bin/sh\n${each}`),
    metadata: fc.record({ note: line }),
  },
  securityGroup: { name: line, description: line, deleteDefaultRules: fc.boolean() },
  serverGroup: { name: line },
  flavor: { extraSpecs: fc.record({ note: line }) },
  image: {
    name: line,
    containerFormat: fc.constant('ova'),
    visibility: fc.constantFrom('shared', 'public'),
    properties: fc.record({ 'a/b~c': line }),
    tags: fc.subarray(['a', '${b}']),
    minDiskGb: count,
    minRamMb: count,
    hidden: fc.boolean(),
  },
  clusterTemplate: {
    labels,
    dockerVolumeSize: count,
    floatingIpEnabled: fc.boolean(),
    noProxy: line,
    keypairId: fc.constant('laptop'),
  },
  cluster: {
    labels,
    mergeLabels: fc.boolean(),
    nodeCount: count,
    flavor: fc.constant('m1.medium'),
    floatingIpEnabled: fc.boolean(),
  },
  nodeGroup: {
    labels,
    mergeLabels: fc.boolean(),
    nodeCount: count,
    maxNodeCount: fc.constant(5),
    role: fc.constant('gpu'),
  },
  stack: {
    templateOpts: fc.record({ Bin: line.map(Bin) }),
    parameters: fc.record({ motto: text }),
    disableRollback: fc.boolean(),
    tags: fc.subarray(['a', '${b}']),
    timeout: count,
  },
}
const bases = {
  image: { name: 'made', diskFormat: 'qcow2', imageSourceUrl: 'https://images.example/made.qcow2' },
  clusterTemplate: { ...TEMPLATE, name: 'made' },
  cluster: { name: 'made', clusterTemplateId: 'base' },
  nodeGroup: { name: 'made', clusterId: 'parent' },
  stack: { name: 'made', templateOpts: { Bin: Bin('') } },
}

function inputsOf(name) {
  const { base = bases[name], cases = {} } = table[name] ?? {}
  const rows = Object.values(cases).map(({ inputs }) => inputs)
  return fc
    .tuple(
      fc.subarray(rows, { maxLength: Math.min(3, rows.length) }),
      fc.record(free[name] ?? {}, { requiredKeys: [] }),
    )
    .map(([some, more]) =>
      [...some, more].reduce((all, patch) => applyPatch(findKind(name), all, patch), base),
    )
}

/** Less what is empty, and what the cloud picks afresh each time unless it was asked for. */
function comparable(fields, read, asked) {
  return Object.fromEntries(
    fields.flatMap(({ name, shape, chosenBy, effect, default: fallback }) => {
      const [inner, value] = [nestedFields(shape), read[name] ?? fallback]
      const isChosen = chosenBy && inner.length === 0 && asked?.[name] === undefined
      if (effect === 'local' || isChosen || isEmpty(value)) return []
      if (name === 'blockDevices') return [[name, disksOf(value, read.imageId !== undefined)]]
      const blocks = inner.length > 0 && Array.isArray(value)
      return [
        [name, blocks ? value.map((each, index) => comparable(inner, each, asked?.[name]?.[index])) : value],
      ]
    }),
  )
}

/** The provider has other defaults, and wants the image listed among the disks. */
const disksOf = (devices, hasImage) =>
  devices
    .map((device) => ({
      destinationType: 'volume',
      ...device,
      bootIndex: bootIndexOf(device, devices, hasImage),
    }))
    .filter(({ sourceType, destinationType }) => sourceType !== 'image' || destinationType !== 'local')

test.each(allKinds.filter(({ managed }) => managed))(
  '$name',
  async ({ name: kind, inputFields, provider }) => {
    const property = fc.asyncProperty(inputsOf(kind), async (inputs) => {
      const planned = await app.plan({ action: 'create', kind, inputs })
      // Two rows may exclude each other.
      fc.pre(planned.code !== 'invalid')
      const id = (await app.carryOut(planned))[0]
      await app.expectSettled(kind, id, inputs)

      if (!provider) {
        await app.remove(kind, id)
        return
      }

      const source = await app.send('/export', { format: 'pulumi-yaml', resources: [{ kind, id }] })
      expect(await app.send('/programs', { source }), source).toMatchObject({
        changes: [{ id, effect: 'none' }],
      })

      const before = await app.read(kind, id)
      await app.remove(kind, id)
      const config = Object.fromEntries(
        Object.keys(parse(source).config ?? {}).map((name) => [name, 'A secret']),
      )
      const anew = await app.send('/programs', { source: source.replaceAll(/^ +import: .*\n/gm, ''), config })
      const [copy] = Object.values(await app.carryOut(anew))
      const after = await app.read(kind, copy)
      await app.remove(kind, copy)
      const lacking = source.match(/# The provider has no .*/g)?.join() ?? ''
      const exported = inputFields.filter(({ name }) => !lacking.includes(name))
      expect(comparable(exported, after.inputs, inputs), source).toEqual(
        comparable(exported, before.inputs, inputs),
      )
    })
    await fc.assert(property, {
      seed: 6,
      numRuns: Number(process.env.SEXTANT_TEST_ROUNDS ?? (kind === 'instance' ? 12 : 4)),
      endOnFailure: true,
    })
  },
)
