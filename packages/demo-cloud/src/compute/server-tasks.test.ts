import { expect, test } from 'vitest'

import { idOf, launch, stopClock, testCloud } from '../test/cloud.ts'

const state = (server) => [server.status, server['OS-EXT-STS:task_state']]

test('a build takes four seconds, during which actions are refused', async () => {
  const wait = stopClock()
  const server = await launch(await (await testCloud({ pace: 1 })).signIn(), { availability_zone: 'az-2' })
  expect(state(await server.read())).toEqual(['BUILD', 'scheduling'])
  wait(3.9)
  expect(state(await server.read())).toEqual(['BUILD', 'spawning'])
  expect((await server.act({ 'os-stop': null })).body.conflictingRequest.message).toContain(
    'vm_state building',
  )
  wait(0.1)
  expect(await server.read()).toMatchObject({
    status: 'ACTIVE',
    'OS-EXT-AZ:availability_zone': 'az-2',
    addresses: { private: [{ addr: expect.stringMatching(/^10\.10\./) }] },
  })

  await server.act({ 'os-stop': null })
  expect(state(await server.read())).toEqual(['ACTIVE', 'powering-off'])
  expect((await server.act({ pause: null })).body.conflictingRequest.message).toContain(
    'task_state powering-off',
  )
})

test.each([
  [{ metadata: { lab_fail: 'true' } }, 'lab_fail is set'],
  [{ networks: [{ uuid: idOf.network('admin', 'public') }] }, 'Failed to allocate the network(s)'],
  [
    {
      networks: [
        { uuid: idOf.network('demo', 'data') },
        { uuid: idOf.network('demo', 'private'), fixed_ip: '192.0.2.1' },
      ],
    },
    'not a valid ip address',
  ],
])('a build with %j fails, and leaves no port', async (fields, reason) => {
  const demo = await (await testCloud()).signIn()
  const server = await launch(demo, fields)
  expect(await server.read()).toMatchObject({
    status: 'ERROR',
    fault: { message: expect.stringContaining(reason) },
  })
  expect((await demo.neutron(`GET /ports?device_id=${server.id}`)).body.ports).toEqual([])
  expect((await server.act({ reboot: { type: 'HARD' } })).status).toBe(409)
})

test('actions lead through their states, and into the history', async () => {
  const demo = await (await testCloud()).signIn()
  const server = await launch(demo)
  for (const [action, status, flavor] of [
    [{ pause: null }, 'PAUSED', 'm1.tiny'],
    [{ unpause: null }, 'ACTIVE', 'm1.tiny'],
    [{ shelve: null }, 'SHELVED_OFFLOADED', 'm1.tiny'],
    [{ unshelve: null }, 'ACTIVE', 'm1.tiny'],
    [{ resize: { flavorRef: '2' } }, 'VERIFY_RESIZE', 'm1.small'],
    [{ revertResize: null }, 'ACTIVE', 'm1.tiny'],
    [{ 'os-stop': null }, 'SHUTOFF', 'm1.tiny'],
    [{ resize: { flavorRef: '3' } }, 'VERIFY_RESIZE', 'm1.medium'],
    [{ confirmResize: null }, 'SHUTOFF', 'm1.medium'],
    [{ rebuild: { imageRef: idOf.image('debian-13') } }, 'SHUTOFF', 'm1.medium'],
    [{ 'os-start': null }, 'ACTIVE', 'm1.medium'],
  ]) {
    await server.act(action)
    expect(await server.read()).toMatchObject({ status, flavor: { original_name: flavor } })
  }
  expect((await server.read()).image.id).toBe(idOf.image('debian-13'))
  expect((await server.act({ resize: { flavorRef: '2' } })).body.badRequest.message).toContain(
    'disk is smaller',
  )
  const { instanceActions } = (await demo.nova(`GET /servers/${server.id}/os-instance-actions`)).body
  expect(instanceActions.slice(0, 3).map(({ action }) => action)).toEqual([
    'start',
    'rebuild',
    'confirmResize',
  ])
})

test('a delete overtakes a build', async () => {
  const wait = stopClock()
  const demo = await (await testCloud({ pace: 1 })).signIn()
  const { id } = await launch(demo)
  wait(2)
  await demo.nova(`DELETE /servers/${id}`)
  wait(60)
  expect((await demo.nova(`GET /servers/${id}`)).status).toBe(404)
  expect((await demo.neutron(`GET /ports?device_id=${id}`)).body.ports).toEqual([])
})

test('a delete frees floating IPs, volumes and the ports that Nova did not make', async () => {
  const { nova, neutron, cinder } = await (await testCloud()).signIn()
  const id = idOf.server('demo', 'bastion')
  const { port } = (await neutron('POST /ports', { port: { network_id: idOf.network('demo', 'data') } })).body
  await nova(`POST /servers/${id}/os-interface`, { interfaceAttachment: { port_id: port.id } })
  expect((await neutron(`GET /ports?device_id=${id}`)).body.ports).toHaveLength(2)
  await nova(`DELETE /servers/${id}`)
  await nova(`DELETE /servers/${idOf.server('demo', 'registry')}`)
  expect((await neutron(`GET /ports/${port.id}`)).body.port.device_id).toBe('')
  expect((await neutron('GET /floatingips?floating_ip_address=203.0.113.22')).body.floatingips).toMatchObject(
    [{ port_id: null }],
  )
  expect(
    (await cinder(`GET /${idOf.project('demo')}/volumes/detail?name=registry-blobs`)).body.volumes,
  ).toMatchObject([{ status: 'available' }])
})

test('changes-since sees deletions and metadata, but not tags', async () => {
  const wait = stopClock()
  const { nova } = await (await testCloud()).signIn()
  const since = new Date().toISOString().slice(0, 19)
  const path = (name) => `/servers/${idOf.server('demo', name)}`
  wait(1)
  await nova(`PUT ${path('web-01')}/tags`, { tags: ['new'] })
  await nova(`POST ${path('web-02')}/metadata`, { metadata: { a: 'b' } })
  await nova(`DELETE ${path('web-03')}`)
  expect((await nova(`GET /servers/detail?changes-since=${since}`)).body.servers).toMatchObject([
    { name: 'web-03', status: 'DELETED' },
    { name: 'web-02', metadata: { a: 'b', owner: 'storefront' } },
  ])
  expect((await nova('GET /servers?name=^web-0[34]')).body.servers).toMatchObject([{ name: 'web-04' }])
})
