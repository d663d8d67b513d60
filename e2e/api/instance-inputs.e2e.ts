import { create, instanceInputs, newPublicKey, NO_CHANGE, update } from '../support/changes.ts'
import { REGION } from '../support/environment.ts'
import { expect, test } from '../support/fixtures.ts'
import { problemOf } from '../support/sextant.ts'
import { type NeutronPort, only } from '../support/witness.ts'

const addressesOf = (ports: NeutronPort[]) =>
  ports.flatMap((port) => port.fixed_ips.map((ip) => ip.ip_address)).toSorted()

test('every input reaches the cloud, and then plans as no change', async ({
  sextant,
  witness,
  admin,
  project,
}) => {
  await witness.nova.create('/os-keypairs', 'keypair', { name: 'laptop', public_key: newPublicKey() })
  const group = await witness.neutron.create('/security-groups', 'security_group', { name: 'web' })
  const backend = await witness.createNetwork('backend', '10.31.0.0/24')
  const port = await witness.neutron.create<NeutronPort>('/ports', 'port', {
    network_id: backend.networkId,
    security_groups: [group.id],
  })
  const inputs = {
    name: 'café <b>&</b> 001',
    imageName: 'cirros',
    flavorName: 'm1.small',
    networks: [{ name: 'private', fixedIpV4: '10.30.0.77' }, { port: port.id }],
    keyPair: 'laptop',
    securityGroups: ['web'],
    availabilityZone: 'az-2',
    powerState: 'shutoff',
    userData: '#cloud-config\r\nhostname: café\n',
    adminPass: 'first-password',
    configDrive: true,
    metadata: { role: 'web', build: '007' },
    tags: ['blue', 'edge'],
    region: REGION,
  }
  const id = await sextant.create('instance', inputs)

  const server = await admin.server(id)
  expect(server).toMatchObject({
    name: inputs.name,
    status: 'SHUTOFF',
    image: { id: await witness.imageId('cirros') },
    flavor: { original_name: 'm1.small' },
    key_name: 'laptop',
    config_drive: 'True',
    'OS-EXT-AZ:availability_zone': 'az-2',
    'OS-EXT-SRV-ATTR:user_data': Buffer.from(inputs.userData).toString('base64'),
  })
  expect(server.metadata).toEqual(inputs.metadata)
  expect(server.tags.toSorted()).toEqual(inputs.tags)
  const ports = await witness.ports(id)
  expect(addressesOf(ports)).toEqual(['10.30.0.77', ...addressesOf([port])])
  expect(ports.find((each) => each.network_id === project.networkId)?.security_groups).toEqual([group.id])

  expect(await sextant.plan(update('instance', id, inputs))).toMatchObject(NO_CHANGE)
  expect(
    await sextant.plan(update('instance', id, (await sextant.read('instance', id)).inputs)),
  ).toMatchObject(NO_CHANGE)
  expect(await sextant.drift()).toEqual([])
})

test('edits in place, and leaves alone what others added', async ({ sextant, witness, project }) => {
  const group = await witness.neutron.create('/security-groups', 'security_group', { name: 'web' })
  const backend = await witness.createNetwork('backend', '10.31.0.0/24')
  const id = await sextant.create(
    'instance',
    instanceInputs('before', { metadata: { keep: '1', drop: '2' }, tags: ['old'] }),
  )
  const firstPort = only(await witness.ports(id))
  await witness.nova.post(`/servers/${id}/metadata`, { metadata: { foreign: 'yes' } })
  await witness.nova.put(`/servers/${id}/tags`, { tags: ['old', 'foreign'] })
  expect(await sextant.drift()).toEqual([])

  const edit = {
    name: 'after',
    metadata: { keep: '3' },
    tags: ['new'],
    securityGroupIds: [group.id],
    networks: [{ uuid: project.networkId }, { uuid: backend.networkId, fixedIpV4: '10.31.0.9' }],
    adminPass: 'second-password',
  }
  const plan = await sextant.plan(update('instance', id, edit))
  const change = only(plan.changes)
  expect(change).toMatchObject({ effect: 'inPlace', destructive: false, losses: [] })
  expect(change.fields.map((field) => field.path).toSorted()).toEqual(Object.keys(edit).toSorted())
  expect(change.fields).toContainEqual({ path: 'name', from: 'before', to: 'after', effect: 'inPlace' })
  await sextant.apply(plan)

  const server = await witness.server(id)
  expect(server).toMatchObject({ name: 'after', status: 'ACTIVE' })
  expect(server.metadata).toEqual({ keep: '3', foreign: 'yes' })
  expect(server.tags.toSorted()).toEqual(['foreign', 'new'])
  const ports = await witness.ports(id)
  expect(addressesOf(ports)).toEqual([...addressesOf([firstPort]), '10.31.0.9'])
  expect(ports.map((port) => port.security_groups)).toEqual([[group.id], [group.id]])
  expect(await witness.nova.list(`/servers/${id}/os-instance-actions`, 'instanceActions')).toContainEqual(
    expect.objectContaining({ action: 'changePassword' }),
  )
  expect(await sextant.plan(update('instance', id, edit))).toMatchObject(NO_CHANGE)

  await sextant.change(
    update('instance', id, { metadata: null, tags: null, networks: [{ name: 'backend' }] }),
  )
  expect(await witness.server(id)).toEqual(
    expect.objectContaining({ metadata: { foreign: 'yes' }, tags: ['foreign'] }),
  )
  expect(addressesOf(await witness.ports(id))).toEqual(['10.31.0.9'])
})

test('a port that someone else attached is neither drift nor ours to detach', async ({
  sextant,
  witness,
}) => {
  const backend = await witness.createNetwork('backend', '10.31.0.0/24')
  const inputs = instanceInputs('web')
  const id = await sextant.create('instance', inputs)
  await witness.nova.post(`/servers/${id}/os-interface`, {
    interfaceAttachment: { net_id: backend.networkId },
  })
  expect(await witness.ports(id)).toHaveLength(2)

  expect(await sextant.drift()).toEqual([])
  expect(await sextant.plan(update('instance', id, inputs))).toMatchObject(NO_CHANGE)
})

test('an existing port keeps its own security groups, and the plan says so', async ({
  sextant,
  witness,
  project,
}) => {
  const group = await witness.neutron.create('/security-groups', 'security_group', { name: 'web' })
  const port = await witness.neutron.create<NeutronPort>('/ports', 'port', { network_id: project.networkId })
  const inputs = instanceInputs('web', {
    networks: [{ name: 'private' }, { port: port.id }],
    securityGroups: ['web'],
  })
  const plan = await sextant.plan(create('instance', inputs))
  expect(only(plan.changes).warnings.join()).toMatch(/port keeps its own security groups/)
  const { id } = only((await sextant.apply(plan)).results)

  const groups = (await witness.ports(id)).map((each) => each.security_groups)
  expect(groups).toEqual(expect.arrayContaining([[group.id], port.security_groups]))
  expect(await sextant.plan(update('instance', id, inputs))).toMatchObject(NO_CHANGE)
  expect(await sextant.drift()).toEqual([])
})

test('changes a fixed address, and gives back a port that it was lent', async ({
  sextant,
  witness,
  project,
}) => {
  const port = await witness.neutron.create<NeutronPort>('/ports', 'port', {
    network_id: project.networkId,
    fixed_ips: [{ ip_address: '10.30.0.50' }],
  })
  const networks = [{ name: 'private', fixedIpV4: '10.30.0.77' }, { port: port.id }]
  const id = await sextant.create('instance', instanceInputs('web', { networks }))

  await sextant.change(update('instance', id, { networks: [{ name: 'private', fixedIpV4: '10.30.0.78' }] }))
  expect(addressesOf(await witness.ports(id))).toEqual(['10.30.0.78'])
  await expect.poll(() => witness.neutron.get(`/ports/${port.id}`)).toMatchObject({ port: { device_id: '' } })
  expect(await sextant.drift()).toEqual([])
})

test('puts each bad input on its field', async ({ sextant, witness }) => {
  const twin = await witness.createNetwork('private', '10.31.0.0/24')
  const cases: [object, RegExp, RegExp][] = [
    [{ name: ' ' }, /\bname$/, /required/],
    [{ colour: 'red' }, /\bcolour$/, /no field/],
    [{ flavorName: 'm1.vast' }, /\bflavor(Name|Id)$/, /m1\.vast/],
    [{ imageName: 'plan9' }, /\bimage(Name|Id)$/, /plan9/],
    [{ keyPair: 'lost' }, /\bkeyPair$/, /lost/],
    [{ region: 'Atlantis' }, /\bregion$/, new RegExp(REGION)],
    [{ networks: [{ name: 'private' }] }, /\bnetworks\.0\.(name|uuid)$/, new RegExp(twin.networkId)],
    [{ networks: [{ uuid: twin.networkId, fixedIpV4: '10.31.0' }] }, /\bnetworks\.0\.fixedIpV4$/, /IPv4/],
  ]
  for (const [bad, path, message] of cases) {
    const inputs = instanceInputs('web', { networks: [{ uuid: twin.networkId }], ...bad })
    expect
      .soft(await problemOf(sextant.tryPlan(create('instance', inputs))), JSON.stringify(bad))
      .toMatchObject({
        status: 422,
        errors: [{ path: expect.stringMatching(path), message: expect.stringMatching(message) }],
      })
  }
})
