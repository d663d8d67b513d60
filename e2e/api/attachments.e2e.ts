import { create, instanceInputs, NO_CHANGE, remove, update } from '../support/changes.ts'
import { expect, test } from '../support/fixtures.ts'
import { problemOf } from '../support/sextant.ts'
import { expectAdoptable, expectSettled } from '../support/tracking.ts'
import { type NeutronPort, only } from '../support/witness.ts'

test('a floating IP is allocated, moved with a word on whom it is taken from, and released', async ({
  sextant,
  witness,
  project,
}) => {
  const [blue, green] = await Promise.all([witness.bootServer('blue'), witness.bootServer('green')])
  const [bluePort, greenPort] = [only(await witness.ports(blue.id)), only(await witness.ports(green.id))]
  const ipId = await sextant.create('floatingIp', { pool: ' Public' })
  const { id: allocated, floating_ip_address: address } = only(await witness.floatingIps())
  expect(allocated).toBe(ipId)
  await expectSettled(sextant, 'floatingIp', ipId, { pool: 'public' })

  await witness.createRouter(project.subnetId)
  const inputs = { floatingIp: ` ${address} `, instanceId: 'BLUE', waitUntilAssociated: 'true' }
  const id = await sextant.create('floatingIpAssociate', inputs)
  expect(await witness.floatingIps()).toMatchObject([{ port_id: bluePort.id }])
  expect((await witness.server(blue.id)).addresses.private).toContainEqual(
    expect.objectContaining({ addr: address }),
  )
  await expectSettled(sextant, 'floatingIpAssociate', id, inputs)
  const fixedIp = only(bluePort.fixed_ips).ip_address
  expect((await expectAdoptable(sextant, 'floatingIp', ipId)).outputs).toMatchObject({
    address,
    fixedIp,
    instanceId: blue.id,
  })
  expect((await expectAdoptable(sextant, 'floatingIpAssociate', id)).importId).toBe(
    `${address}/${blue.id}/${fixedIp}`,
  )

  const move = await sextant.plan(update('floatingIpAssociate', id, { instanceId: green.id }))
  expect(move.changes).toMatchObject([{ effect: 'inPlace' }])
  const moved = only((await sextant.apply(move)).results).id
  expect(await witness.floatingIps()).toMatchObject([{ port_id: greenPort.id }])
  await expectSettled(sextant, 'floatingIpAssociate', moved, { instanceId: 'green' })

  const take = await sextant.plan(create('floatingIpAssociate', { floatingIp: address, instanceId: blue.id }))
  const { warnings, losses } = only(take.changes)
  expect([...warnings, ...losses].join()).toContain('green')
  const taken = only((await sextant.apply(take)).results).id
  expect(await witness.floatingIps()).toMatchObject([{ port_id: bluePort.id }])
  expect(await sextant.drift()).toEqual([])

  await sextant.change(remove('floatingIpAssociate', taken))
  expect(await witness.floatingIps()).toMatchObject([{ port_id: null }])
  const release = await sextant.plan(remove('floatingIp', ipId))
  expect(only(release.changes).losses.join()).toContain(address)
  await sextant.apply(release)
  expect([await witness.floatingIps(), await sextant.drift()]).toEqual([[], []])
})

test('interfaces come and go, and the instance stays', async ({ sextant, witness, project }) => {
  const backend = await witness.createNetwork('backend', '10.31.0.0/24')
  const networks = [{ name: 'private' }, { name: 'backend' }]
  const instanceId = await sextant.create('instance', instanceInputs('web', { networks }))
  const backendPorts = async () =>
    (await witness.ports(instanceId)).filter((port) => port.network_id === backend.networkId)

  const detach = await sextant.plan(update('instance', instanceId, { networks: networks.slice(0, 1) }))
  expect(detach.changes).toMatchObject([{ effect: 'inPlace' }])
  await sextant.apply(detach)
  expect(await witness.ports(instanceId)).toMatchObject([{ network_id: project.networkId }])

  const inputs = { instanceId: 'web', networkId: 'Backend', fixedIp: ' 10.31.0.20' }
  const id = await sextant.create('interfaceAttach', inputs)
  const port = only(await backendPorts())
  expect(port.fixed_ips).toMatchObject([{ ip_address: '10.31.0.20' }])
  await expectSettled(sextant, 'interfaceAttach', id, inputs)
  await sextant.change(update('interfaceAttach', id, { fixedIp: '10.31.0.21' }))
  expect(await backendPorts()).toMatchObject([{ id: port.id, fixed_ips: [{ ip_address: '10.31.0.21' }] }])
  expect((await expectAdoptable(sextant, 'interfaceAttach', id)).importId).toBe(`${instanceId}/${port.id}`)
  expect(
    await problemOf(sextant.tryPlan(update('interfaceAttach', id, { fixedIp: '10.99.0.1' }))),
  ).toMatchObject({ errors: [{ path: 'changes.0.inputs.fixedIp' }] })

  const own = await witness.neutron.create<NeutronPort>('/ports', 'port', { network_id: backend.networkId })
  const swapped = only((await sextant.change(update('interfaceAttach', id, { portId: own.id }))).results).id
  expect(await backendPorts()).toMatchObject([{ id: own.id }])
  await sextant.change(remove('interfaceAttach', swapped))
  expect(await witness.neutron.get(`/ports/${own.id}`)).toMatchObject({ port: { device_id: '' } })
  expect(await witness.servers()).toMatchObject([{ id: instanceId, status: 'ACTIVE' }])
  expect(await sextant.drift()).toEqual([])
})

test('a volume is attached, moved, shared and detached', async ({ sextant, witness }) => {
  const [blue, green, data, shared] = await Promise.all([
    witness.bootServer('blue'),
    witness.bootServer('green'),
    witness.createVolume('data'),
    witness.createVolume('shared', { volume_type: 'multiattach' }),
  ])
  const holders = async (id: string) =>
    (await witness.volume(id)).attachments.map((each) => each.server_id).toSorted()
  const inputs = { instanceId: 'blue', volumeId: 'Data ', device: '/dev/vdf' }
  const id = await sextant.create('volumeAttach', inputs)
  expect(await witness.volume(data.id)).toMatchObject({
    status: 'in-use',
    attachments: [{ server_id: blue.id }],
  })
  await expectSettled(sextant, 'volumeAttach', id, inputs)
  expect((await expectAdoptable(sextant, 'volumeAttach', id)).importId).toBe(`${blue.id}/${data.id}`)
  expect(
    await problemOf(sextant.tryPlan(create('volumeAttach', { ...inputs, instanceId: 'green' }))),
  ).toMatchObject({ errors: [{ path: 'changes.0.inputs.volumeId' }] })

  const share = (instanceId: string) =>
    create('volumeAttach', { instanceId, volumeId: shared.id, multiattach: true })
  const { results } = await sextant.change(
    update('volumeAttach', id, { instanceId: 'green' }),
    share('blue'),
    share('green'),
  )
  expect(await holders(data.id)).toEqual([green.id])
  expect(await holders(shared.id)).toEqual([blue.id, green.id].toSorted())
  expect(await sextant.drift()).toEqual([])

  await sextant.change(
    ...results.filter(({ key }) => key !== '2').map((each) => remove('volumeAttach', each.id)),
  )
  expect(await witness.volume(data.id)).toMatchObject({ status: 'available', attachments: [] })
  expect(await holders(shared.id)).toEqual([green.id])
})

test('a replace carries volumes, interfaces and the floating IP across, tracking included', async ({
  sextant,
  witness,
  project,
}) => {
  const [data, foreign, backend] = await Promise.all([
    witness.createVolume('data'),
    witness.createVolume('foreign'),
    witness.createNetwork('backend', '10.31.0.0/24'),
    witness.createRouter(project.subnetId),
  ])
  const instanceId = { $ref: 'web' }
  await sextant.change(
    create('instance', instanceInputs('web'), 'web'),
    create('floatingIp', { pool: 'public' }, 'ip'),
    create('floatingIpAssociate', { floatingIp: { $ref: 'ip', output: 'address' }, instanceId }),
    create('volumeAttach', { volumeId: data.id, instanceId }),
    create('interfaceAttach', { networkId: backend.networkId, fixedIp: '10.31.0.20', instanceId }),
  )
  const { id } = only(await witness.servers())
  await witness.nova.create(`/servers/${id}/os-volume_attachments`, 'volumeAttachment', {
    volumeId: foreign.id,
  })
  await witness.waitForVolume(foreign.id, 'in-use')
  const { floating_ip_address: address } = only(await witness.floatingIps())

  const edit = update('instance', id, { name: 'web-2' })
  const plan = await sextant.plan({ ...edit, replace: true })
  expect(plan.changes).toMatchObject([{ effect: 'replace', destructive: true }])
  for (const carried of ['data', 'foreign', address])
    expect(plan.steps.map(({ label }) => label).join()).toContain(carried)
  await sextant.apply(plan)

  const successor = only(await witness.servers())
  expect(successor).toMatchObject({ name: 'web-2', status: 'ACTIVE' })
  expect(successor.id).not.toBe(id)
  for (const volume of [data, foreign])
    expect(await witness.volume(volume.id)).toMatchObject({
      status: 'in-use',
      attachments: [{ server_id: successor.id }],
    })
  const ports = await witness.ports(successor.id)
  const on = (networkId: string) => only(ports.filter((port) => port.network_id === networkId))
  expect(await witness.floatingIps()).toMatchObject([
    { floating_ip_address: address, port_id: on(project.networkId).id },
  ])
  expect(on(backend.networkId).fixed_ips).toMatchObject([{ ip_address: '10.31.0.20' }])
  expect(await sextant.drift()).toEqual([])
  const attachment = only((await sextant.list('volumeAttach', { q: `volumeId:${data.id}` })).items)
  expect(await sextant.read('volumeAttach', attachment.id)).toMatchObject({
    tracked: true,
    inputs: { instanceId: successor.id },
  })
  expect(await sextant.plan(update('instance', successor.id, instanceInputs('web-2')))).toMatchObject(
    NO_CHANGE,
  )

  await sextant.change(remove('instance', successor.id))
  await witness.waitForVolume(data.id, 'available')
  expect(await sextant.drift()).toEqual([])
})
