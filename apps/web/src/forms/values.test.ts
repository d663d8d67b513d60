import { allKinds, kinds, SECRET } from '@sextant/resources'
import fc from 'fast-check'
import { expect, test } from 'vitest'

import { readResource } from './parts.ts'
import { blankForm, controlAt, readForm, toForm } from './values.ts'
import { newRule, PEERS, PRESETS } from './widgets/rule-rows.ts'

const { instance, cluster, interfaceAttach, securityGroup, serverGroup } = kinds
const least = { name: 'web', imageId: 'cirros', flavorId: '1' }

test('a new form leaves out what is empty or untouched', () => {
  expect(readForm(instance, { ...blankForm(instance), ...least })).toEqual({ inputs: least, errors: [] })
})

test('typed numbers and three-state booleans become values', () => {
  const typed = { name: 'apps', clusterTemplateId: 't', nodeCount: ' 0 ', masterLbEnabled: 'false' }
  expect(readForm(cluster, { ...blankForm(cluster), ...typed }).inputs).toEqual({
    ...typed,
    mergeLabels: true,
    nodeCount: 0,
    masterCount: 1,
    masterLbEnabled: false,
  })
})

test('an edit resets what was cleared, empties a list that the cloud fills, and keeps secrets', () => {
  const initial = toForm(instance.inputFields, {
    ...least,
    keyPair: 'laptop',
    securityGroupIds: ['a'],
    adminPass: SECRET,
    configDrive: true,
  })
  const values = { ...initial, keyPair: '', securityGroupIds: [], configDrive: false, tags: [''] }
  expect(readForm(instance, values, initial).inputs).toEqual({
    keyPair: null,
    securityGroupIds: [],
    configDrive: false,
  })
})

test('a key given twice is an error, not a silent loss', () => {
  const metadata = [
    { key: 'a', value: '1' },
    { key: ' a', value: '2' },
  ]
  expect(readForm(instance, { ...blankForm(instance), ...least, metadata }).errors).toEqual([
    { path: 'metadata', message: 'The key “a” is given twice.' },
  ])
})

test('inputs survive the form, and an untouched edit sends nothing', () => {
  const word = fc.stringMatching(/^[a-z\d]{1,8}$/)
  const more = fc.record(
    {
      metadata: fc.dictionary(word, fc.string(), { minKeys: 1, noNullPrototype: true }),
      tags: fc.array(word, { minLength: 1 }),
      networks: fc.array(
        fc.record({ uuid: word, fixedIpV4: fc.ipV4() }, { requiredKeys: ['uuid'], noNullPrototype: true }),
        { minLength: 1 },
      ),
      userData: fc.string({ minLength: 1 }),
      configDrive: fc.constant(true),
    },
    { requiredKeys: [] },
  )
  const property = fc.property(more, (given) => {
    const values = toForm(instance.inputFields, { ...least, ...given })
    expect(readForm(instance, values)).toEqual({ inputs: { ...least, ...given }, errors: [] })
    expect(readForm(instance, structuredClone(values), values)).toEqual({ inputs: {}, errors: [] })
  })
  fc.assert(property, { seed: 1 })
})

test.each([
  ['changes.0.inputs.networks.1.name', 'networks.1.uuid'],
  ['changes.0.inputs.flavorName', 'flavorId'],
  ['securityGroups.2', 'securityGroupIds'],
  ['metadata.a.b', 'metadata'],
  ['networks', 'networks.root'],
  ['changes.0.inputs.region', undefined],
  ['changes.0.id', undefined],
])('an error at %s lands on %s', (path, control) => {
  expect(controlAt(instance.inputFields, path)).toBe(control)
})

test.each(allKinds.filter((kind) => kind.managed))('an untouched edit of a $label sends nothing', (kind) => {
  const initial = toForm(kind.inputFields, {})
  expect(readForm(kind, structuredClone(initial), initial)).toEqual({ inputs: {}, errors: [] })
})

test('a block sends only the fields that left their defaults', () => {
  const group = { name: 'db', policies: 'affinity' }
  expect(readForm(serverGroup, blankForm(serverGroup, group)).inputs).toEqual(group)
  const given = { ...least, timeouts: { create: '1h' }, schedulerHints: [{ group: 'db' }] }
  expect(readForm(instance, blankForm(instance, given)).inputs).toEqual(given)
})

test('a field that is set displaces what it excludes, but not when the cloud filled it in', () => {
  const values = blankForm(instance, { ...least, networks: [{ uuid: 'private' }], networkMode: 'none' })
  expect(readForm(instance, values)).toEqual({ inputs: { ...least, networkMode: 'none' }, errors: [] })

  const initial = toForm(interfaceAttach.inputFields, { networkId: 'n', portId: 'p', fixedIp: '10.0.0.5' })
  const moved = { ...initial, fixedIp: '10.0.0.6' }
  expect(readForm(interfaceAttach, moved, initial).inputs).toEqual({ fixedIp: '10.0.0.6' })
  expect(readForm(interfaceAttach, { ...moved, portId: 'q' }, initial).inputs).toEqual({ portId: 'q' })
})

test('a secret is kept while the rest of its block changes', () => {
  const cloudMonitoring = { script: SECRET, serviceUserId: 'a' }
  const initial = toForm(instance.inputFields, { cloudMonitoring, personalities: SECRET })
  const changed = { cloudMonitoring: { ...cloudMonitoring, serviceUserId: 'b' } }
  expect(readForm(instance, { ...initial, ...changed }, initial).inputs).toEqual(changed)
})

test('an edit tells what it saw of the shared fields that it changes', () => {
  const resource = { id: 'a', shared: { metadata: { theirs: '1' }, tags: ['x'] } }
  const initial = toForm(instance.inputFields, resource.shared)
  const [{ change }] = readResource(instance, { ...initial, metadata: [] }, resource, initial).parts
  expect([change.inputs, change.seen]).toEqual([{ metadata: {} }, { metadata: { theirs: '1' } }])
})

test.each([
  ['range', 'rules.0.cidr'],
  ['group', 'rules.0.fromGroupId'],
  ['addressGroup', 'rules.0.addressGroupId'],
])('a rule whose %s is left blank is refused, not opened to all', (peer, path) => {
  const rules = [newRule('ingress', { ...PRESETS.SSH, ...PEERS[peer].values })]
  expect(readResource(securityGroup, { name: 'web', rules }).errors).toMatchObject([{ path }])
})

test('every preset but the custom one is a whole rule', () => {
  const { Custom: _, ...whole } = PRESETS
  const rules = Object.values(whole).map((preset) => newRule('egress', preset))
  expect(readResource(securityGroup, { name: 'web', rules }).errors).toEqual([])
})
