import { create, instanceInputs, newPublicKey, NO_CHANGE, remove, update } from '../support/changes.ts'
import { expect, test } from '../support/fixtures.ts'
import { problemOf } from '../support/sextant.ts'
import { only } from '../support/witness.ts'

const UNCONFIRMED = { status: 409, code: 'confirmationRequired' }

test('resizes and confirms, and takes a name where an id is asked for', async ({ sextant, witness }) => {
  const id = await sextant.create('instance', instanceInputs('web'))
  expect(
    await sextant.plan(update('instance', id, { flavorId: await witness.flavorId('m1.tiny') })),
  ).toMatchObject(NO_CHANGE)
  expect(await sextant.plan(update('instance', id, { flavorId: 'm1.tiny' }))).toMatchObject(NO_CHANGE)

  const plan = await sextant.plan(update('instance', id, { flavorName: 'm1.medium' }))
  expect(plan.changes).toMatchObject([
    {
      effect: 'resize',
      destructive: false,
      downtime: true,
      fields: [{ path: 'flavorName', from: 'm1.tiny', to: 'm1.medium' }],
    },
  ])
  expect(plan.quota).toContainEqual(expect.objectContaining({ name: 'ram', before: 512, after: 4096 }))
  await sextant.apply(plan)
  expect(await witness.server(id)).toMatchObject({ status: 'ACTIVE', flavor: { original_name: 'm1.medium' } })
  expect(await sextant.drift()).toEqual([])
})

test('rebuilds only when confirmed, keeping the id and the port', async ({ sextant, witness, admin }) => {
  await witness.nova.create('/os-keypairs', 'keypair', { name: 'laptop', public_key: newPublicKey() })
  const id = await sextant.create(
    'instance',
    instanceInputs('web', { flavorName: 'm1.small', metadata: { role: 'web' } }),
  )
  const port = only(await witness.ports(id))

  const edit = { imageName: 'fedora-coreos', keyPair: 'laptop', userData: '#!/bin/sh\ntrue\n' }
  const plan = await sextant.plan(update('instance', id, edit))
  expect(plan.changes).toMatchObject([{ effect: 'rebuild', destructive: true }])
  expect(only(plan.changes).losses.join()).toMatch(/disk/i)
  expect(await problemOf(sextant.post(`/plans/${plan.id}/apply`))).toMatchObject(UNCONFIRMED)
  expect((await witness.server(id)).image.id).toBe(await witness.imageId('cirros'))

  await sextant.apply(plan)
  expect(await admin.server(id)).toMatchObject({
    status: 'ACTIVE',
    image: { id: await witness.imageId('fedora-coreos') },
    key_name: 'laptop',
    metadata: { role: 'web' },
    'OS-EXT-SRV-ATTR:user_data': btoa(edit.userData),
  })
  expect(await witness.ports(id)).toMatchObject([{ id: port.id }])
  expect(await sextant.plan(update('instance', id, edit))).toMatchObject(NO_CHANGE)

  await sextant.change(update('instance', id, { keyPair: null }))
  expect(await admin.server(id)).toMatchObject({
    key_name: null,
    'OS-EXT-SRV-ATTR:user_data': btoa(edit.userData),
  })
})

test('replaces only when confirmed, copying live values and keeping a fixed address', async ({
  sextant,
  witness,
  admin,
}) => {
  const inputs = instanceInputs('web', {
    availabilityZone: 'az-1',
    networks: [{ name: 'private', fixedIpV4: '10.30.0.77' }],
    userData: '#cloud-config\n',
  })
  const id = await sextant.create('instance', inputs)
  await witness.nova.post(`/servers/${id}/metadata`, { metadata: { foreign: 'yes' } })

  const plan = await sextant.plan(update('instance', id, { availabilityZone: 'az-2' }))
  expect(plan.changes).toMatchObject([{ effect: 'replace', destructive: true }])
  expect(await problemOf(sextant.post(`/plans/${plan.id}/apply`))).toMatchObject(UNCONFIRMED)
  const { results } = await sextant.apply(plan)

  const successor = only(await witness.servers())
  expect(successor.id).not.toBe(id)
  expect(results).toMatchObject([{ id: successor.id }])
  expect(await admin.server(successor.id)).toMatchObject({
    name: 'web',
    status: 'ACTIVE',
    metadata: { foreign: 'yes' },
    'OS-EXT-AZ:availability_zone': 'az-2',
    'OS-EXT-SRV-ATTR:user_data': btoa('#cloud-config\n'),
  })
  expect(await witness.ports(successor.id)).toMatchObject([{ fixed_ips: [{ ip_address: '10.30.0.77' }] }])
  expect(
    await sextant.plan(update('instance', successor.id, { ...inputs, availabilityZone: 'az-2' })),
  ).toMatchObject(NO_CHANGE)
  expect(await sextant.drift()).toEqual([])
})

test('a replace carries an existing port over', async ({ sextant, witness, project }) => {
  const port = await witness.neutron.create('/ports', 'port', { network_id: project.networkId })
  const id = await sextant.create('instance', instanceInputs('web', { networks: [{ port: port.id }] }))
  await sextant.change(update('instance', id, { configDrive: true }))

  const successor = only(await witness.servers())
  expect(successor).toMatchObject({ status: 'ACTIVE', config_drive: 'True' })
  expect(await witness.ports(successor.id)).toMatchObject([{ id: port.id }])
  expect(await sextant.drift()).toEqual([])
})

test('a replace names the values that nobody knows, and spares the old one if the new one fails', async ({
  sextant,
  witness,
}) => {
  const { id } = await witness.bootServer('web', { user_data: btoa('#cloud-config\n') })
  const plan = await sextant.plan(
    update('instance', id, { configDrive: true, metadata: { lab_fail: 'true' } }),
  )
  const { losses, warnings } = only(plan.changes)
  expect([...losses, ...warnings].join()).toMatch(/user data/i)

  const operation = await sextant.wait(await sextant.start(plan))
  expect(operation.status).toBe('failed')
  expect(operation.error?.remaining.join()).toMatch(/delete/i)
  expect((await witness.server(id)).status).toBe('ACTIVE')
})

test('deletes only when each change is confirmed by its key', async ({ sextant, witness }) => {
  const [a, b] = await Promise.all([witness.bootServer('a'), witness.bootServer('b')])
  const plan = await sextant.plan(
    { ...remove('instance', a.id), key: 'a' },
    { ...remove('instance', b.id), key: 'b' },
  )
  expect(plan.changes).toMatchObject([
    { effect: 'delete', destructive: true },
    { effect: 'delete', destructive: true },
  ])
  expect(plan.quota).toContainEqual(expect.objectContaining({ name: 'instances', before: 2, after: 0 }))
  expect(await problemOf(sextant.post(`/plans/${plan.id}/apply`, { confirm: ['a'] }))).toMatchObject(
    UNCONFIRMED,
  )
  expect(await witness.servers()).toHaveLength(2)

  await sextant.apply(plan)
  expect(await witness.servers()).toEqual([])
})

test('settles a resize that was begun elsewhere', async ({ sextant, witness }) => {
  const { id } = await witness.bootServer('web')
  const flavorRef = await witness.flavorId('m1.small')
  for (const [action, flavor] of [
    ['revertResize', 'm1.tiny'],
    ['confirmResize', 'm1.small'],
  ] as const) {
    await witness.nova.post(`/servers/${id}/action`, { resize: { flavorRef } })
    await witness.waitForServer(id, 'VERIFY_RESIZE')
    await sextant.act('instance', id, action)
    expect(await witness.server(id)).toMatchObject({ status: 'ACTIVE', flavor: { original_name: flavor } })
  }
})

test('warns of a quota in the plan, and passes on the cloud’s refusal', async ({
  sextant,
  witness,
  admin,
  project,
}) => {
  await admin.setQuota(project.id, { cores: 1 })
  const plan = await sextant.plan(create('instance', instanceInputs('big', { flavorName: 'm1.large' })))
  expect(plan.quota).toContainEqual(
    expect.objectContaining({ name: 'cores', limit: 1, before: 0, after: 4, exceeded: true }),
  )

  expect(await sextant.wait(await sextant.start(plan))).toMatchObject({
    status: 'failed',
    results: [],
    error: {
      code: 'quotaExceeded',
      detail: expect.stringMatching(/cores/),
      requestId: expect.stringMatching(/^req-/),
    },
  })
  expect(await witness.servers()).toEqual([])
})

test('a failed build gives its cause, stays tracked, and can be deleted', async ({ sextant, witness }) => {
  const plan = await sextant.plan(
    create('instance', instanceInputs('doomed', { metadata: { lab_fail: 'true' } })),
  )
  const operation = await sextant.wait(await sextant.start(plan))
  const { id, status } = only(await witness.servers())
  expect(status).toBe('ERROR')
  expect(operation).toMatchObject({
    status: 'failed',
    results: [{ id }],
    error: { detail: expect.stringContaining('lab_fail'), requestId: expect.stringMatching(/^req-/) },
  })
  expect(await sextant.read('instance', id)).toMatchObject({
    status: 'ERROR',
    statusReason: expect.stringContaining('lab_fail'),
    tracked: true,
  })

  await sextant.change(remove('instance', id))
  expect(await witness.servers()).toEqual([])
  expect(await sextant.drift()).toEqual([])
})

test('a replace does not open up an instance that had no security group', async ({ sextant, witness }) => {
  const id = await sextant.create('instance', instanceInputs('web'))
  await sextant.change(update('instance', id, { securityGroups: [] }))
  await sextant.change(update('instance', id, { configDrive: true }))
  expect(await witness.ports(only(await witness.servers()).id)).toMatchObject([{ security_groups: [] }])
})

test('a replace that is bound to fail is refused before anything is deleted', async ({
  sextant,
  witness,
  admin,
  project,
}) => {
  await witness.nova.create('/os-keypairs', 'keypair', { name: 'old', public_key: newPublicKey() })
  const networks = [{ name: 'private', fixedIpV4: '10.30.0.78' }]
  const id = await sextant.create('instance', instanceInputs('web', { keyPair: 'old', networks }))
  const refusal = (inputs: object) =>
    problemOf(sextant.tryPlan(update('instance', id, { configDrive: true, ...inputs })))

  expect(await refusal({ flavorId: null })).toMatchObject({ errors: [{ path: 'changes.0.inputs.flavorId' }] })
  await admin.setQuota(project.id, { cores: 2 })
  expect(await refusal({ flavorName: 'm1.large' })).toMatchObject({ code: 'quotaExceeded' })
  await witness.nova.delete('/os-keypairs/old')
  expect(await refusal({})).toMatchObject({ errors: [{ path: 'changes.0.inputs.keyPair' }] })
})

test('a new interface gets the instance’s security groups', async ({ sextant, witness }) => {
  const group = await witness.neutron.create('/security-groups', 'security_group', { name: 'web' })
  const id = await sextant.create('instance', instanceInputs('web', { securityGroups: ['web'] }))
  await sextant.change(update('instance', id, { networks: [{ name: 'private', fixedIpV4: '10.30.0.201' }] }))
  expect(await witness.ports(id)).toMatchObject([
    { fixed_ips: [{ ip_address: '10.30.0.201' }], security_groups: [group.id] },
  ])
  expect(await sextant.drift()).toEqual([])
})
