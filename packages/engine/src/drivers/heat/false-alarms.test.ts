import { parse } from '@sextant/resources/heat'
import { expect, test } from 'vitest'

import { Definitions } from './definitions.ts'
import { withoutFalseAlarms } from './false-alarms.ts'

const TEMPLATE = `
parameters:
  cidr: { type: string, default: a }
  size: { type: number, default: 1 }
  length: { type: number, default: 4 }
resources:
  net: { type: Net }
  key: { type: Random, properties: { length: { get_param: length } } }
  subnet: { type: Subnet, properties: { network: { get_resource: net }, cidr: { get_param: cidr } } }
  relay: { type: My::Member, properties: { key: { get_attr: [key, value] } } }
  reader: { type: Reader, properties: { value: { get_attr: [relay, key] } } }
  group:
    type: OS::Heat::ResourceGroup
    properties:
      resource_def:
        type: My::Member
        properties: { subnet: { get_resource: subnet }, size: { get_param: size }, key: { get_attr: [key, value] } }
`
const MEMBER = `
parameters: { subnet: { type: string }, size: { type: number }, key: { type: string } }
resources:
  port: { type: Port, properties: { subnet: { get_param: subnet } } }
  server:
    type: Server
    properties: { port: { get_resource: port }, size: { get_param: size }, data: [{ get_file: boot }, { get_param: key }] }
`
const ALARMS = ['subnet', 'group/0/port', 'group/0/server']

function side({ values = {}, boot = 'a', template = TEMPLATE } = {}) {
  const environment = { resource_registry: { 'My::Member': 'member.yaml' } }
  return new Definitions(
    { template: parse(template).value, files: { 'member.yaml': MEMBER, boot }, environment },
    values,
  )
}

function left(after, { more = [], failed } = {}) {
  const parts = [...ALARMS, ...more].map((path) => ({ path: path.split('/'), type: '', change: 'replaced' }))
  const isSound = (path) => path.join('/') !== failed
  return withoutFalseAlarms(parts, { before: side(), after: side(after), isSound }).map(({ path }) =>
    path.join('/'),
  )
}

test('an update that changes nothing replaces nothing', () => {
  expect(left({ values: { size: '1' } })).toEqual([])
})

test('what a parameter, a file or an edit reaches stays, with all that uses it', () => {
  expect(left({ values: { size: 2 } })).toEqual(['group/0/server'])
  expect(left({ boot: 'b' })).toEqual(['group/0/server'])
  expect(left({ values: { cidr: 'b' } })).toEqual(ALARMS)
  expect(left({ template: TEMPLATE.replace('type: Subnet', 'type: Other') })).toEqual(ALARMS)
  expect(left({ values: { length: 5 } }, { more: ['key'] })).toEqual(['group/0/server', 'key'])
})

test('a value that a nested template only passes on is followed', () => {
  expect(left({}, { more: ['reader'] })).toEqual([])
  expect(left({ values: { length: 5 } }, { more: ['key', 'reader'] })).toContain('reader')
})

test('Heat is believed about a failed resource, one that uses nothing, and one that cannot be found', () => {
  expect(left({}, { failed: 'group/0/port' })).toEqual(['group/0/port', 'group/0/server'])
  expect(left({}, { more: ['net'] })).toEqual([...ALARMS, 'net'])
  expect(left({}, { more: ['fetched/x'] })).toEqual(['fetched/x'])
})
