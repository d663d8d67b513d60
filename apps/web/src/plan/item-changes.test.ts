import { kinds, SECRET } from '@sextant/resources'
import { expect, test } from 'vitest'

import { itemChanges } from './item-changes.ts'

const input = (kind, name) => kind.inputFields.find((field) => field.name === name)

test('a rule that narrows to a group is one removed and one added', () => {
  const web = { ipProtocol: 'tcp', fromPort: 80, toPort: 80, cidr: '0.0.0.0/0' }
  const [open, narrow] = [
    { ipProtocol: 'udp', cidr: '0.0.0.0/0' },
    { ipProtocol: 'udp', self: true },
  ]
  expect(itemChanges(input(kinds.securityGroup, 'rules'), [open, web], [web, narrow])).toEqual({
    removed: [open],
    added: [narrow],
    kept: 1,
  })
})

test('what the cloud filled in does not make a network look changed', () => {
  const [a, b] = [
    { uuid: 'a', fixedIpV4: '10.0.0.5' },
    { uuid: 'b', fixedIpV4: '10.0.1.5' },
  ]
  expect(itemChanges(input(kinds.instance, 'networks'), [a, b], [{ uuid: 'b' }])).toEqual({
    removed: [a],
    added: [],
    kept: 1,
  })
})

test('a map is compared key by key', () => {
  expect(itemChanges(input(kinds.instance, 'metadata'), { a: '1', b: '2' }, { a: '1', b: '3' })).toEqual({
    removed: [{ b: '2' }],
    added: [{ b: '3' }],
    kept: 1,
  })
})

test('a new order and a hidden list are shown whole', () => {
  const [a, b] = [{ sourceType: 'image' }, { sourceType: 'blank' }]
  expect(itemChanges(input(kinds.instance, 'blockDevices'), [a, b], [b, a])).toBeUndefined()
  expect(itemChanges(input(kinds.instance, 'personalities'), SECRET, [{ file: '/a' }])).toBeUndefined()
})
