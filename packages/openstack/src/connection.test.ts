import { expect, test, vi } from 'vitest'
import { z } from 'zod'

import { connectTo, failure, inTurn, tokenFor } from './test/mock.ts'

const fresh = () => vi.fn(async () => tokenFor('http://unused.invalid', 'fresh'))

test('parallel calls share one renewal', async () => {
  const renew = fresh()
  const { neutron, connection } = await connectTo(
    ({ headers }) => ({ status: headers['x-auth-token'] === 'fresh' ? 200 : 401 }),
    { renew },
  )
  await Promise.all([1, 2, 3, 4].map(() => neutron.request('POST', '/ports')))
  expect(renew).toHaveBeenCalledOnce()
  expect(connection.token.id).toBe('fresh')
})

test.each([
  [401, 'unauthorized', 1],
  [403, 'forbidden', 0],
])('a lasting %i is %s after %i renewals', async (status, code, renewals) => {
  const renew = fresh()
  const { neutron, seen } = await connectTo(() => ({ status }), { renew })
  expect((await failure(neutron.request('GET', '/ports'))).code).toBe(code)
  expect(renew).toHaveBeenCalledTimes(renewals)
  expect(seen).toHaveLength(renewals + 1)
})

test('a failed renewal can be tried again', async () => {
  const renew = fresh().mockRejectedValueOnce(new Error('Keystone is down'))
  const { neutron } = await connectTo(inTurn({ status: 401 }, { status: 401 }, {}), { renew })
  await expect(neutron.request('GET', '/ports')).rejects.toThrow('Keystone is down')
  expect((await neutron.request('GET', '/ports')).status).toBe(200)
})

test('a service that the region lacks is named', async () => {
  const { cloud, url } = await connectTo(() => ({}))
  const elsewhere = cloud.connect(tokenFor(url), 'Two')
  expect(elsewhere.has('containerInfra')).toBe(false)
  expect(() => elsewhere.service('containerInfra')).toThrow(
    expect.objectContaining({ code: 'noService', message: 'This cloud offers no Magnum in region Two.' }),
  )
})

test('find hides a 404 and nothing else', async () => {
  const { neutron } = await connectTo(inTurn({ status: 404 }, { status: 403 }))
  expect(await neutron.find('/ports/a', { schema: z.unknown() })).toBeUndefined()
  expect((await failure(neutron.find('/ports/a', { schema: z.unknown() }))).code).toBe('forbidden')
})
