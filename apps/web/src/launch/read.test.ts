import { SECRET } from '@sextant/resources'
import { expect, test } from 'vitest'

import { fromServer } from '../forms/parts.ts'
import { makeKeyPair } from '../forms/ssh-keys.ts'
import { readLaunch } from './read.ts'
import { afterFailure, blankLaunch, copyOf, KEY_PAIR } from './values.ts'

const least = { name: 'web', imageId: 'cirros', flavorId: '1' }
const { publicKey } = await makeKeyPair('ed25519', 'laptop')
const everything = {
  count: ' 2 ',
  newKey: true,
  key: { name: 'laptop', publicKey },
  ip: 'new',
  pool: 'public',
}

function filled(extras, inputs = least) {
  const values = blankLaunch(inputs)
  return { ...values, launch: { ...values.launch, ...extras } }
}

test('the server’s errors land on their controls, whichever change they are in', () => {
  const { parts, errors } = readLaunch(filled(everything))
  expect(errors).toEqual([])
  const paths = ['1.inputs.flavorName', '2.inputs.name', '5.inputs.pool', '6.inputs.floatingIp']
  const refused = paths.map((path) => ({ path: `changes.${path}`, message: 'No.' }))
  expect(fromServer(parts, refused).map(({ path }) => path)).toEqual([
    'flavorId',
    'launch.key.name',
    'launch.pool',
    'launch.ip',
  ])
})

test.each([
  [{ count: '0' }, least, 'launch.count'],
  [{ count: '2' }, { ...least, name: ' ' }, 'name'],
  [{ count: '2', ip: 'free', freeIp: '203.0.113.5' }, least, 'launch.ip'],
  [
    { newKey: true, key: { name: 'a', publicKey: '-----BEGIN PRIVATE KEY-----' } },
    least,
    'launch.key.publicKey',
  ],
])('%j is refused', (extras, inputs, path) => {
  expect(readLaunch(filled(extras, inputs)).errors).toMatchObject([{ path }])
})

test('another attempt makes only what is still missing', () => {
  const results = [
    { key: KEY_PAIR, kind: 'keypair', id: 'laptop' },
    { key: '1 web-1', kind: 'instance', id: 'first' },
    { key: '2 web-2', kind: 'instance', id: 'broken' },
    { key: 'IP 1 web-1', kind: 'floatingIp', id: 'address' },
  ]
  const steps = results.map(({ key, id }) => ({ key, status: id === 'broken' ? 'failed' : 'succeeded' }))
  const { parts } = readLaunch(afterFailure(filled(everything), { results, steps }))
  expect(parts.map(({ change }) => change.inputs)).toMatchObject([
    { name: 'web-2', keyPair: 'laptop' },
    { floatingIp: 'address', instanceId: 'first' },
    { pool: 'public' },
    { floatingIp: { $ref: 'IP 2 web-2' }, instanceId: { $ref: '2 web-2' } },
  ])
})

test('a copy leaves out addresses, ports, existing volumes and secrets', () => {
  const blank = { sourceType: 'blank', volumeSize: 1 }
  const inputs = {
    ...least,
    networks: [{ uuid: 'private', port: 'p', fixedIpV4: '10.0.0.5' }],
    blockDevices: [{ sourceType: 'volume', uuid: 'data' }, blank],
    accessIpV4: '10.0.0.5',
    powerState: 'shutoff',
    adminPass: SECRET,
    cloudMonitoring: { script: SECRET, serviceUserId: 'a' },
  }
  const copy = copyOf({
    name: 'web',
    inputs,
    shared: { tags: ['prod'] },
    outputs: { serverGroups: ['apart'] },
  })
  expect(readLaunch(blankLaunch(copy)).parts[0].change.inputs).toEqual({
    ...least,
    name: 'web-copy',
    networks: [{ uuid: 'private' }],
    blockDevices: [blank],
    schedulerHints: [{ group: 'apart' }],
    tags: ['prod'],
  })
})
