/** Situations in which other tools lose data, show false changes or fail halfway. */
import { create, instanceInputs, remove, update } from '../support/changes.ts'
import { expect, test } from '../support/fixtures.ts'
import { expectAdoptable, expectSettled } from '../support/tracking.ts'
import { type CinderVolume, only } from '../support/witness.ts'

test('a rebuild names the disks that it wipes, and a resize that falls back is a failure', async ({
  sextant,
  witness,
  project,
  tenancy,
}) => {
  const [scratch, vast, data] = await Promise.all([
    tenancy.addFlavor(project, { disk: 3, 'OS-FLV-EXT-DATA:ephemeral': 2 }),
    tenancy.addFlavor(project, { disk: 2_000_000_000, 'OS-FLV-EXT-DATA:ephemeral': 2 }),
    witness.createVolume('precious'),
  ])
  const blockDevices = [{ sourceType: 'Volume', uuid: 'precious', bootIndex: '-1' }]
  const id = await sextant.create(
    'instance',
    instanceInputs('web', { flavorName: scratch.name, blockDevices }),
  )

  const rebuild = await sextant.plan(update('instance', id, { imageName: 'fedora-coreos' }))
  expect(rebuild.changes).toMatchObject([{ effect: 'rebuild', destructive: true, downtime: true }])
  const losses = only(rebuild.changes).losses.join()
  expect(losses).toMatch(/3 GiB root disk/)
  expect(losses).toMatch(/2 GiB ephemeral disk/)
  expect(losses).not.toContain('precious')
  expect(await witness.volume(data.id)).toMatchObject({ attachments: [{ server_id: id }] })

  const resize = await sextant.plan(update('instance', id, { flavorName: vast.name }))
  expect(resize.changes).toMatchObject([{ effect: 'resize', downtime: true }])
  expect(only(resize.changes).warnings.join()).toMatch(/from .*256 MiB.*3 GiB.* to .*256 MiB/)
  expect(await sextant.wait(await sextant.start(resize))).toMatchObject({
    status: 'failed',
    error: { detail: expect.stringMatching(/old flavor/) },
  })
  expect(await witness.server(id)).toMatchObject({
    status: 'ACTIVE',
    flavor: { original_name: scratch.name },
  })
  expect(await sextant.drift()).toEqual([])
})

test('an instance whose image and flavor are gone still lists, edits and plans as no change', async ({
  sextant,
  witness,
  admin,
  project,
  tenancy,
}) => {
  const [flavor, source] = await Promise.all([tenancy.addFlavor(project), witness.bootServer('source')])
  await sextant.act('instance', source.id, 'snapshot', { name: 'golden' })
  const imageId = await witness.imageId('golden')
  const inputs = instanceInputs('orphan', { imageName: 'golden', flavorName: flavor.name })
  const id = await sextant.create('instance', inputs)
  await Promise.all([witness.glance.delete(`/images/${imageId}`), admin.nova.delete(`/flavors/${flavor.id}`)])

  expect((await sextant.list('instance', { id })).items).toMatchObject([
    { status: 'ACTIVE', imageId, flavorName: flavor.name },
  ])
  await expectSettled(sextant, 'instance', id, inputs)
  await sextant.change(update('instance', id, { ...inputs, name: 'renamed' }))
  expect(await witness.server(id)).toMatchObject({ name: 'renamed', image: { id: imageId } })
  await expectAdoptable(sextant, 'instance', id)
})

test('an instance that boots from a volume lists, edits, plans as no change, and says what goes with it', async ({
  sextant,
  witness,
}) => {
  const volumes = () => witness.cinder.list<CinderVolume>('/volumes/detail', 'volumes')
  const blockDevices = [
    { sourceType: 'image', uuid: 'cirros', volumeSize: '2', bootIndex: 0, deleteOnTermination: 'yes' },
    { sourceType: 'blank', volumeSize: 3 },
  ]
  const inputs = instanceInputs('web', { imageName: undefined, blockDevices })
  const id = await sextant.create('instance', inputs)
  expect(await witness.server(id)).toMatchObject({ status: 'ACTIVE', image: '' })
  expect((await volumes()).map(({ size, status }) => `${size} ${status}`).toSorted()).toEqual([
    '2 in-use',
    '3 in-use',
  ])

  expect((await sextant.list('instance')).items).toMatchObject([{ id, status: 'ACTIVE' }])
  await expectSettled(sextant, 'instance', id, inputs)
  await sextant.change(update('instance', id, { ...inputs, name: 'renamed' }))
  expect((await witness.server(id)).name).toBe('renamed')
  const rebuild = only((await sextant.plan(update('instance', id, { imageName: 'fedora-coreos' }))).changes)
  expect(rebuild).toMatchObject({ effect: 'rebuild', losses: [expect.stringMatching(/2 GiB.*volume/)] })
  await expectAdoptable(sextant, 'instance', id)

  const plan = await sextant.plan(remove('instance', id))
  expect(only(plan.changes).losses.join()).toMatch(/2 GiB volume/)
  expect(only(plan.changes).losses.join()).not.toMatch(/3 GiB/)
  await sextant.apply(plan)
  await expect.poll(volumes).toMatchObject([{ size: 3 }])
})

test('one edit changes metadata and the power state, in an order that each state allows', async ({
  sextant,
  witness,
}) => {
  const { id } = await witness.bootServer('sleepy', { metadata: { foreign: 'yes' } })
  for (const powerState of ['shelved_offloaded', 'paused', 'shutoff', 'active']) {
    const [metadata, tags] = [{ state: powerState }, [powerState]]
    await sextant.change(update('instance', id, { powerState: powerState.toUpperCase(), metadata, tags }))
    expect(await witness.server(id)).toMatchObject({
      status: powerState.toUpperCase(),
      metadata: { ...metadata, foreign: 'yes' },
      tags,
    })
  }

  // What the user saw and left out goes, whoever set it. What came since stays.
  const { shared } = await sextant.read('instance', id)
  await witness.nova.post(`/servers/${id}/metadata`, { metadata: { late: 'yes' } })
  await sextant.change({ ...update('instance', id, { metadata: { state: 'seen' } }), seen: shared })
  expect((await witness.server(id)).metadata).toEqual({ state: 'seen', late: 'yes' })
  expect(await sextant.drift()).toEqual([])
})

test('a plan adds up its changes, and says that they exceed the quota before anything is made', async ({
  sextant,
  witness,
  admin,
  project,
}) => {
  await admin.setQuota(project.id, { instances: 2 })
  await admin.neutron.put(`/quotas/${project.id}`, { quota: { floatingip: 0 } })
  const launches = ['a', 'b', 'c'].map((name) => create('instance', instanceInputs(name)))
  const { quota } = await sextant.plan(...launches, create('floatingIp', { pool: 'public' }))
  expect(
    quota
      .filter(({ exceeded }) => exceeded)
      .map(({ limit, after }) => `${after} of ${limit}`)
      .toSorted(),
  ).toEqual(['1 of 0', '3 of 2'])
  expect([await witness.servers(), await witness.floatingIps()]).toEqual([[], []])
})
