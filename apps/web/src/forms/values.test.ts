import { kinds, SECRET } from '@sextant/resources'
import fc from 'fast-check'
import { expect, test } from 'vitest'

import { blankForm, controlAt, readForm, toForm } from './values.ts'

const { instance, cluster } = kinds
const least = { name: 'web', imageId: 'cirros', flavorId: '1' }

test('a new form leaves out what is empty or untouched', () => {
  expect(readForm(instance, { ...blankForm(instance), ...least })).toEqual({ inputs: least, errors: [] })
})

test('typed numbers and three-state booleans become values', () => {
  const typed = { name: 'apps', clusterTemplateId: 't', nodeCount: ' 0 ', masterLbEnabled: 'false' }
  expect(readForm(cluster, { ...blankForm(cluster), ...typed }).inputs).toEqual({
    ...typed,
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
