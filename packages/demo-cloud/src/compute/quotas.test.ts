import { expect, test } from 'vitest'

import { idOf, launch, serverRequest, testCloud } from '../test/cloud.ts'

async function emptyProject() {
  const cloud = await testCloud()
  const [user, admin] = await Promise.all([cloud.signIn('other', 'other'), cloud.signIn('admin', 'admin')])
  const setQuota = (quota_set) => admin.nova(`PUT /os-quota-sets/${idOf.project('other')}`, { quota_set })
  return { user, setQuota }
}

test('a refusal names each quota that would be passed', async () => {
  const { user, setQuota } = await emptyProject()
  await setQuota({ instances: 0, cores: 1, ram: -1 })
  expect(
    (await user.nova('POST /servers', serverRequest({ flavorRef: '3', networks: 'none' }))).body.forbidden
      .message,
  ).toBe(
    'Quota exceeded for cores, instances: Requested 2, 1, but already used 0, 0 of 1, 0 cores, instances',
  )
})

test('a resize is charged the difference, and a delete gives all back', async () => {
  const { user, setQuota } = await emptyProject()
  const used = async () => (await user.nova('GET /limits')).body.limits.absolute.totalCoresUsed
  const server = await launch(user, { flavorRef: '3', networks: 'none' })
  await setQuota({ cores: 3 })
  expect((await server.act({ resize: { flavorRef: '4' } })).body.forbidden.message).toBe(
    'Quota exceeded for cores: Requested 2, but already used 2 of 3 cores',
  )
  await setQuota({ cores: 4 })
  expect((await server.act({ resize: { flavorRef: '4' } })).status).toBe(202)
  expect(await used()).toBe(4)
  await user.nova(`DELETE /servers/${server.id}`)
  expect(await used()).toBe(0)
})

test('only an admin sets a limit, and one below what is used takes force', async () => {
  const { user, setQuota } = await emptyProject()
  const path = `/os-quota-sets/${idOf.project('other')}`
  await launch(user, { networks: 'none' })
  expect((await user.nova(`PUT ${path}`, { quota_set: { instances: 500 } })).status).toBe(403)
  expect((await setQuota({ instances: 0 })).status).toBe(400)
  expect((await setQuota({ instances: '0', force: true })).status).toBe(200)
  expect((await user.nova(`GET ${path}/detail`)).body.quota_set.instances).toEqual({
    limit: 0,
    in_use: 1,
    reserved: 0,
  })
})

test.each([0, 5, 36, 3000])(
  'a project seeded with %i servers has just those, and room for more',
  async (instances) => {
    const { nova } = await (await testCloud({ instances })).signIn()
    expect((await nova('GET /limits')).body.limits.absolute.totalInstancesUsed).toBe(instances)
    expect((await nova('POST /servers', serverRequest({ flavorRef: '5' }))).status).toBe(202)
  },
)
