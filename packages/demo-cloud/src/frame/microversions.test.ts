import fc from 'fast-check'
import { expect, test } from 'vitest'

import { nova as novaService } from '../compute/service.ts'
import { idOf, serverRequest, testCloud } from '../test/cloud.ts'
import { ApiError } from './errors.ts'
import { negotiate } from './microversions.ts'

const agree = (headers) => negotiate(novaService.microversions, 100, (name) => headers[name]).version

test.each([
  [{}, 1],
  [{ 'OpenStack-API-Version': 'compute 2.100' }, 100],
  [{ 'OpenStack-API-Version': 'compute latest' }, 100],
  [{ 'OpenStack-API-Version': 'volume 3.5, Compute 2.10' }, 10],
  [{ 'OpenStack-API-Version': 'volume 3.5' }, 1],
  [{ 'X-OpenStack-Nova-API-Version': '2.9' }, 9],
  [{ 'OpenStack-API-Version': 'compute 2.60', 'X-OpenStack-Nova-API-Version': '2.9' }, 60],
])('%j means 2.%i', (headers, version) => {
  expect(agree(headers)).toBe(version)
})

test('any header gives a version in range or a refusal', () => {
  const asked = fc.oneof(fc.string(), fc.stringMatching(/^\d\.\d{1,3}$/))
  fc.assert(
    fc.property(asked, (text) => {
      try {
        const version = agree({ 'OpenStack-API-Version': `compute ${text}` })
        return version >= 1 && version <= 100
      } catch (error) {
        return error instanceof ApiError && [400, 406].includes(error.status)
      }
    }),
    { seed: 1 },
  )
})

test('an old cloud says so, and refuses what is newer', async () => {
  const { nova } = await (await testCloud({ novaMaxVersion: '2.38' })).signIn()
  expect((await nova('GET /', undefined, '2.1')).body.version.version).toBe('2.38')
  expect((await nova('GET /flavors', undefined, '2.39')).status).toBe(406)
  const tagged = await nova('POST /servers', serverRequest({ tags: ['a'] }), '2.38')
  expect(tagged.body.badRequest.message).toContain("'tags' was unexpected")
})

test('bodies follow the microversion', async () => {
  const { nova } = await (await testCloud({ novaMaxVersion: '2.104' })).signIn()
  const server = async (version) =>
    (await nova(`GET /servers/${idOf.server('demo', 'web-01')}`, undefined, version)).body.server
  const flavor = async (version) => (await nova('GET /flavors/1', undefined, version)).body.flavor
  expect((await server('2.46')).flavor.id).toBe('3')
  expect((await server('2.47')).flavor).not.toHaveProperty('id')
  expect((await server('2.47')).flavor.original_name).toBe('m1.medium')
  expect(await server('2.25')).not.toHaveProperty('tags')
  expect([(await flavor('2.74')).swap, (await flavor('2.75')).swap]).toEqual(['', 0])
  expect([(await flavor('2.101')).rxtx_factor, (await flavor('2.102')).rxtx_factor]).toEqual([1, undefined])
})

test('validation follows the microversion', async () => {
  const { nova, magnum } = await (await testCloud()).signIn('demo', 'staging')
  const status = async (fields, version) =>
    (await nova('POST /servers', serverRequest(fields), version)).status
  expect([
    await status({ networks: undefined }, '2.36'),
    await status({ networks: undefined }, '2.37'),
  ]).toEqual([202, 400])
  expect([await status({ networks: 'auto' }, '2.36'), await status({ networks: 'auto' }, '2.37')]).toEqual([
    400, 202,
  ])
  expect((await nova('GET /servers?odd=1', undefined, '2.74')).status).toBe(200)
  expect((await nova('GET /servers?odd=1', undefined, '2.75')).status).toBe(400)
  expect((await nova('POST /os-keypairs', { keypair: { name: 'made' } }, '2.92')).status).toBe(400)
  expect((await magnum('GET /clusters/any/nodegroups', undefined, '1.8')).status).toBe(406)
})
