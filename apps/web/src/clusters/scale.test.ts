import { expect, test } from 'vitest'

import { type Group, readScale } from './scale.ts'

const workers: Group = {
  id: 'g',
  name: 'default-worker',
  role: 'worker',
  isDefault: true,
  status: 'CREATE_COMPLETE',
  nodeCount: 3,
  minNodeCount: 1,
  maxNodeCount: 5,
  flavorId: null,
  capacity: null,
  nodes: ['a', 'b', 'c'].map((instanceId) => ({ instanceId, address: null })),
}
const read = (group: Partial<Group>, count: string, remove: string[] = []) =>
  readScale('c', { ...workers, ...group }, { count, remove })

test.each([
  [{}, { kind: 'cluster', id: 'c', inputs: { nodeCount: 5 } }],
  [{ role: 'master' }, { kind: 'cluster', id: 'c', inputs: { masterCount: 5 } }],
  [{ isDefault: false }, { kind: 'nodeGroup', id: 'g', inputs: { nodeCount: 5 } }],
])('the size of a group like %o goes to its owner', (group, change) => {
  const { parts, errors } = read(group, '5')
  expect(errors).toEqual([])
  expect(parts.map((part) => part.change)).toEqual([{ action: 'update', ...change }])
})

test('ticked nodes are sent only while the group shrinks and still has them', () => {
  expect(read({}, '2', ['b', 'gone']).parts[0]?.change.options).toEqual({ nodesToRemove: ['b'] })
  const growing = read({}, '4', ['b'])
  expect([growing.errors, growing.parts[0]?.change.options]).toEqual([[], undefined])
})

test.each([
  [{}, '6', [], 'count', /maximum of 5/],
  [{}, '0', [], 'count', /minimum of 1/],
  [{}, 'many', [], 'count', /number/],
  [{}, '', [], 'count', /./],
  [{ role: 'master' }, '2', [], 'count', /odd/],
  [{}, '2', ['a', 'b'], 'remove', /Only 1 node will go/],
])('a group like %o refuses “%s” with %o', (group, count, remove, path, message) => {
  expect(read(group, count, remove).errors).toEqual([{ path, message: expect.stringMatching(message) }])
})
