import { expect, test } from 'vitest'

import { startDemoCloud } from '../index.ts'
import { client, idOf, serverRequest, testCloud } from '../test/cloud.ts'

test('each service words an error in its own way, with a request id', async () => {
  const { nova, glance, neutron, cinder, magnum } = await (await testCloud()).signIn()
  const missing = await nova('GET /flavors/x')
  expect(missing.body).toEqual({ itemNotFound: { code: 404, message: 'Flavor x could not be found.' } })
  expect(missing.headers.get('X-OpenStack-Request-ID')).toMatch(/^req-[0-9a-f-]{36}$/)
  expect((await glance('GET /images/x')).body.code).toBe('404 Not Found')
  expect((await neutron('GET /networks/x')).body.NeutronError.type).toBe('NetworkNotFound')
  expect((await cinder(`GET /${idOf.project('demo')}/volumes/x`)).body.itemNotFound.code).toBe(404)
  expect((await magnum('GET /clusters/x')).body.errors[0].detail).toBe('Cluster x could not be found.')
})

test("a bad token gets Keystone's 401 from any service", async () => {
  const { magnum } = client((await testCloud()).authUrl, 'nonsense')
  expect((await magnum('GET /clusters')).body.error).toMatchObject({ code: 401, title: 'Unauthorized' })
})

test('a refused body names the field, and never repeats a password', async () => {
  const { nova } = await (await testCloud()).signIn()
  const { message } = (await nova('POST /servers', serverRequest({ name: undefined, adminPass: 'hunter2' })))
    .body.badRequest
  expect(message).toContain("'name' is a required property")
  expect(message).not.toContain('hunter2')
  expect((await nova('POST /servers', 'not an object')).body.badRequest.message).toContain(
    'Malformed request',
  )
  expect((await nova('POST /servers')).status).toBe(400)
})

test('roles and projects decide who may do what', async () => {
  const cloud = await testCloud()
  const [reader, other, admin] = await Promise.all([
    cloud.signIn('reader'),
    cloud.signIn('other', 'other'),
    cloud.signIn('admin', 'admin'),
  ])
  const server = `/servers/${idOf.server('demo', 'web-01')}`
  expect((await reader.nova(`GET ${server}`)).status).toBe(200)
  expect((await reader.nova(`POST ${server}/action`, { 'os-stop': null })).body.forbidden.message).toBe(
    "Policy doesn't allow os_compute_api:servers:stop to be performed.",
  )
  expect((await reader.magnum('GET /certificates/analytics')).status).toBe(403)
  expect((await other.nova(`GET ${server}`)).status).toBe(404)
  expect((await other.magnum('GET /clusters')).body.clusters).toEqual([])
  expect((await admin.nova(`GET ${server}`)).body.server).toHaveProperty('OS-EXT-SRV-ATTR:host')
  expect((await admin.nova('GET /servers')).body.servers).toEqual([])
  expect((await admin.neutron('GET /networks?name=private')).body.networks).toHaveLength(3)
  expect((await other.neutron('GET /networks?name=private')).body.networks).toHaveLength(1)
})

test('a bad option or a busy port stops the start', async () => {
  await expect(startDemoCloud({ novaMaxVersion: '3.0' })).rejects.toThrow('novaMaxVersion')
  await expect(startDemoCloud({ instances: -1 })).rejects.toThrow('instances')
  const port = Number(new URL((await testCloud()).authUrl).port)
  await expect(startDemoCloud({ port })).rejects.toThrow('EADDRINUSE')
})
