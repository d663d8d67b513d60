/** Combinations that are too many for a real cloud, and faults that it cannot be told to have. */
import { afterAll, describe, expect, onTestFinished, test } from 'vitest'

import { startConsole } from './test/console.ts'
import { loseReply } from './test/fault-proxy.ts'
import { furnish, INSTANCE, PUBLIC_KEY } from './test/openstack.ts'

const app = await startConsole()
afterAll(() => app.close())
const ids = await furnish(app)
const { nova, neutron, cinder } = app.openstack
const host = await app.create('instance', { ...INSTANCE, name: 'host' })

const STATES = ['active', 'shutoff', 'paused', 'suspended', 'shelved_offloaded']
const statusOf = async (id) => (await nova(`/servers/${id}`)).server.status.toLowerCase()

const EDITS = {
  name: 'renamed',
  metadata: { a: '1' },
  tags: ['a'],
  securityGroups: ['firewall'],
  networks: [{ name: 'back' }],
  adminPass: 's3cret',
  flavorName: 'm1.small',
  imageName: 'fedora-coreos',
}

describe.each(STATES)('an instance that is %s', (from) => {
  async function edit(inputs) {
    const id = await app.create('instance', { ...INSTANCE, powerState: from })
    onTestFinished(() => app.remove('instance', id))
    await app.update('instance', id, inputs)
    expect(await statusOf(id)).toBe(inputs.powerState ?? from)
    await app.expectSettled('instance', id, inputs)
  }

  // One of each set of states that Nova allows an edit in.
  test.each(['metadata', 'networks', 'adminPass', 'flavorName'])(
    'takes a new %s, and ends as it was',
    (input) => edit({ [input]: EDITS[input] }),
  )
  const next = STATES[(STATES.indexOf(from) + 1) % STATES.length]
  test(`takes every edit at once, and ends ${next}`, () => edit({ ...EDITS, powerState: next }))

  test('is replaced by one in the same state, with its volume', async () => {
    const id = await app.create('instance', INSTANCE)
    const { volume } = await cinder('/volumes', { volume: { size: 1 } })
    await app.create('volumeAttach', { instanceId: id, volumeId: volume.id })
    await app.update('instance', id, { powerState: from })
    const successor = await app.update('instance', id, { configDrive: true })
    onTestFinished(() => app.remove('instance', successor))
    expect(await statusOf(successor)).toBe(from)
    expect((await cinder(`/volumes/${volume.id}`)).volume.attachments).toMatchObject([
      { server_id: successor },
    ])
  })
})

test('a replace never deletes a volume that its successor needs', async () => {
  const { volume } = await cinder('/volumes', { volume: { size: 1, imageRef: ids.cirros } })
  const blockDevices = [{ sourceType: 'volume', uuid: volume.id, deleteOnTermination: true }]
  const id = await app.create('instance', { ...INSTANCE, imageName: undefined, blockDevices })
  const change = { action: 'update', kind: 'instance', id, inputs: { configDrive: true } }
  const holder = (await app.plan(change)).code ? id : await app.succeed(await app.start(change))
  expect((await cinder(`/volumes/${volume.id}`)).volume.attachments).toMatchObject([{ server_id: holder }])
})

test('a replace boots from the same volume', async () => {
  const blockDevices = [{ sourceType: 'volume', uuid: 'bootable' }]
  const id = await app.create('instance', { ...INSTANCE, imageName: undefined, blockDevices })
  const successor = await app.update('instance', id, { configDrive: true })
  expect((await cinder(`/volumes/${ids.bootable}`)).volume.attachments).toMatchObject([
    { server_id: successor },
  ])
})

test('a replace whose successor fails leaves the old instance its volume and its floating IP', async () => {
  const id = await app.create('instance', INSTANCE)
  onTestFinished(() => app.remove('instance', id))
  const { floatingip } = await neutron('/floatingips', { floatingip: { floating_network_id: ids.external } })
  await app.create('volumeAttach', { instanceId: id, volumeId: 'data' })
  await app.create('floatingIpAssociate', { instanceId: id, floatingIp: floatingip.id })
  const inputs = { configDrive: true, metadata: { lab_fail: 'true' } }
  expect((await app.finish(await app.start({ action: 'update', kind: 'instance', id, inputs }))).status).toBe(
    'failed',
  )
  expect((await cinder(`/volumes/${ids.data}`)).volume.attachments).toMatchObject([{ server_id: id }])
  expect((await app.read('floatingIp', floatingip.id)).outputs.instanceId).toBe(id)
})

test.each([
  ['flavor', /^POST .*\/flavors$/, { name: 'once', vcpus: 1, ram: 64, disk: 1 }],
  ['floatingIp', /^POST .*\/floatingips$/, { pool: 'public' }],
  ['interfaceAttach', /^POST .*\/os-interface$/, { instanceId: host, networkId: 'front' }],
  ['keypair', /^POST .*\/os-keypairs$/, { name: 'once', publicKey: PUBLIC_KEY }],
  ['securityGroup', /^POST .*\/security-groups$/, { name: 'firewall' }],
  ['serverGroup', /^POST .*\/os-server-groups$/, { name: 'once', policies: 'affinity' }],
  [
    'volumeAttach',
    /^POST .*\/os-volume_attachments$/,
    { instanceId: host, volumeId: 'shared', multiattach: true },
  ],
])('a %s is made once though the reply to %s is lost', async (kind, call, inputs) => {
  const before = app.proxy.count(call)
  app.proxy.inject(call, loseReply)
  const id = await app.create(kind, inputs)
  expect(app.proxy.count(call) - before).toBe(1)
  await app.expectSettled(kind, id, inputs)
  await app.remove(kind, id)
  expect((await neutron('/security-groups?name=firewall')).security_groups).toMatchObject([
    { id: ids.firewall },
  ])
})

test('a rule is added once though the reply is lost', async () => {
  app.proxy.inject(/^POST .*\/security-group-rules$/, loseReply)
  const id = await app.create('securityGroup', { name: 'ruled', rules: [{ ipProtocol: 'tcp' }] })
  const rules = await neutron(`/security-group-rules?security_group_id=${id}&direction=ingress`)
  expect(rules.security_group_rules).toMatchObject([{ protocol: 'tcp' }])
})

test('a quota that Nova accepts but does not store is a failure', async () => {
  const unchanged = JSON.stringify(await nova(`/os-quota-sets/${app.projectId}`))
  app.proxy.inject(/^PUT .*\/os-quota-sets\//, ({ response }) =>
    response.writeHead(200, { 'Content-Type': 'application/json' }).end(unchanged),
  )
  const inputs = { projectId: app.projectId, cores: 999 }
  expect(await app.finish(await app.start({ action: 'create', kind: 'quotaSet', inputs }))).toMatchObject({
    status: 'failed',
    error: { detail: expect.stringMatching(/unified limits/i) },
  })
})

test('a security group in use is not deleted, and the plan names who uses it', async () => {
  const id = await app.create('securityGroup', { name: 'busy' })
  await app.create('instance', { ...INSTANCE, name: 'tenant', securityGroups: ['busy'] })
  expect(JSON.stringify(await app.plan({ action: 'delete', kind: 'securityGroup', id }))).toContain('tenant')
})
