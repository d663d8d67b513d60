/** What a change to an instance does to the things around it. */
import { afterAll, expect, test } from 'vitest'

import { startConsole } from './test/console.ts'
import { furnish, INSTANCE } from './test/openstack.ts'

const app = await startConsole()
afterAll(() => app.close())
const ids = await furnish(app)
const { nova, neutron, cinder } = app.openstack

const apply = async (change) => app.succeed(await app.start(change))
const edit = (id, inputs, kind = 'instance') => ({ action: 'update', kind, id, inputs })
const protect = (kind, id) => app.send(`/resources/${kind}/${id}/protection`, { protected: true }, 'PUT')
const portsOf = async (id) => (await neutron(`/ports?device_id=${id}`)).ports
const newPort = async () => (await neutron('/ports', { port: { network_id: ids.front } })).port.id

async function readopt(kind, id) {
  await apply({ action: 'forget', kind, id })
  await apply({ action: 'adopt', kind, id })
}

async function withFloatingIp(instanceId) {
  const id = await app.create('floatingIp', { pool: 'public' })
  return app.create('floatingIpAssociate', { floatingIp: id, instanceId })
}

test('a port that was made by hand passes on, although adopting cannot tell that it was', async () => {
  const [first, second] = [await newPort(), await newPort()]
  const id = await app.create('instance', { ...INSTANCE, networks: [{ port: first }] })
  await readopt('instance', id)
  const successor = await app.update('instance', id, { configDrive: true })
  expect(await portsOf(successor)).toMatchObject([{ id: first }])

  const attachment = await app.create('interfaceAttach', { instanceId: successor, portId: second })
  await readopt('interfaceAttach', attachment)
  const other = await app.create('instance', { ...INSTANCE, networks: undefined, networkMode: 'none' })
  await app.update('interfaceAttach', attachment, { instanceId: other })
  expect(await portsOf(other)).toMatchObject([{ id: second }])
})

test('a taken address and an unknown zone are refused before anything is detached or deleted', async () => {
  const networks = [{ name: 'front', fixedIpV4: '10.40.0.90' }]
  await app.create('instance', { ...INSTANCE, name: 'holder', networks })
  const id = await app.create('instance', INSTANCE)
  expect((await app.plan(edit(id, { networks }))).errors).toEqual([
    { path: 'changes.0.inputs.networks.0.fixedIpV4', message: '10.40.0.90 is taken by holder.' },
  ])
  expect((await app.plan(edit(id, { availabilityZoneHints: 'az-9' }))).detail).toMatch(
    /no availability zone named az-9/,
  )
})

test('a floating IP follows a change of address, and a protected one blocks the loss of its interface', async () => {
  const id = await app.create('instance', INSTANCE)
  const association = await withFloatingIp(id)
  await protect('floatingIpAssociate', association)
  await app.update('instance', id, { networks: [{ name: 'front', fixedIpV4: '10.40.0.91' }] })
  expect((await neutron(`/floatingips/${association}`)).floatingip.fixed_ip_address).toBe('10.40.0.91')

  const [port] = await portsOf(id)
  expect((await app.plan(edit(id, { networks: [{ name: 'back' }] }))).code).toBe('protected')
  expect((await app.plan({ action: 'delete', kind: 'interfaceAttach', id: `${id}~${port.id}` })).code).toBe(
    'protected',
  )
})

test('each interface of a replacement has the groups that it had', async () => {
  const id = await app.create('instance', { ...INSTANCE, securityGroups: ['firewall'] })
  await nova(`/servers/${id}/os-interface`, { interfaceAttachment: { net_id: ids.back } })
  await apply({ action: 'forget', kind: 'instance', id })
  const groups = async (of) =>
    Object.fromEntries((await portsOf(of)).map((port) => [port.network_id, port.security_groups]))
  const before = await groups(id)
  expect(await groups(await app.update('instance', id, { configDrive: true }))).toEqual(before)
})

test('a replacement stays in its server group', async () => {
  const group = await app.create('serverGroup', { name: 'pair', policies: 'soft-affinity' })
  const id = await app.create('instance', { ...INSTANCE, schedulerHints: { group } })
  await apply({ action: 'forget', kind: 'instance', id })
  const successor = await app.update('instance', id, { configDrive: true })
  expect((await nova(`/os-server-groups/${group}`)).server_group.members).toEqual([successor])
})

test('leaving a boot volume behind is a loss, and old block devices end with a change even after a replace', async () => {
  const blank = { sourceType: 'blank', volumeSize: 2, deleteOnTermination: true }
  const blockDevices = [{ sourceType: 'image', volumeSize: 1, bootIndex: 0 }, blank]
  const id = await app.update('instance', await app.create('instance', { ...INSTANCE, blockDevices }), {
    configDrive: true,
  })
  const { losses } = (await app.plan(edit(id, { blockDevices: [blank] }))).changes[0]
  expect(losses).toEqual(
    expect.arrayContaining([
      expect.stringMatching(/starts from another disk/),
      expect.stringMatching(/^Everything on the 2 GiB volume/),
    ]),
  )
})

test('a volume is not taken from one instance for another that cannot have it', async () => {
  const [from, to] = [await app.create('instance', INSTANCE), await app.create('instance', INSTANCE)]
  const { volume } = await cinder('/volumes', { volume: { size: 1 } })
  const id = await app.create('volumeAttach', { instanceId: from, volumeId: volume.id })
  await app.update('instance', to, { powerState: 'suspended' })
  expect((await app.plan(edit(id, { instanceId: to }, 'volumeAttach'))).detail).toMatch(/Suspended/)
})

test('a plan cannot use the id of what it replaces, or ask to replace what has no need of it', async () => {
  const id = await app.create('instance', INSTANCE)
  const attach = { action: 'create', kind: 'interfaceAttach', inputs: { instanceId: id, networkId: 'back' } }
  expect((await app.plan(edit(id, { configDrive: true }), attach)).errors).toEqual([
    { path: 'changes.1.inputs.instanceId', message: expect.stringContaining('{"$ref":"0"}') },
  ])
  expect(
    (await app.plan({ ...edit(ids.firewall, {}, 'securityGroup'), replace: true })).errors,
  ).toMatchObject([{ path: 'changes.0.replace' }])
})

test('a plan warns of opening SSH to anywhere, and of cutting traffic to instances', async () => {
  const id = await app.create('securityGroup', {
    name: 'door',
    rules: [{ ipProtocol: 'tcp', fromPort: 443 }],
  })
  await app.create('instance', { ...INSTANCE, securityGroups: ['door'] })
  const { changes } = await app.plan(
    edit(id, { rules: [{ ipProtocol: 'tcp', fromPort: 22 }] }, 'securityGroup'),
  )
  expect(changes[0].warnings).toEqual([
    expect.stringMatching(/stops, on 1 interface/),
    expect.stringMatching(/^TCP 22 is open to anywhere/),
  ])
})

test('an instance with an attached interface outlives a replacement that fails to build', async () => {
  const id = await app.create('instance', INSTANCE)
  await app.create('interfaceAttach', { instanceId: id, networkId: 'back' })
  const operation = await app.finish(
    await app.start(edit(id, { configDrive: true, metadata: { lab_fail: 'true' } })),
  )
  expect(operation.status).toBe('failed')
  expect(await portsOf(id)).toHaveLength(2)
})

test('an instance that failed to build keeps its networks, and its replacement gets them', async () => {
  const inputs = { ...INSTANCE, metadata: { lab_fail: 'true' } }
  const [{ id }] = (await app.finish(await app.start({ action: 'create', kind: 'instance', inputs }))).results
  await app.expectSettled('instance', id, inputs)
  const successor = await app.update('instance', id, { metadata: null }, { replace: true })
  expect(await portsOf(successor)).toMatchObject([{ network_id: ids.front }])
})
