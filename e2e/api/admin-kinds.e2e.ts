import { valuesSchema } from '@sextant/resources'

import { create, NO_CHANGE, remove, update } from '../support/changes.ts'
import { REGION } from '../support/environment.ts'
import { expect, test } from '../support/fixtures.ts'
import { problemOf, replyOf } from '../support/sextant.ts'
import { expectAdoptable, expectSettled } from '../support/tracking.ts'
import { only } from '../support/witness.ts'

test('a flavor and its access list, from creation to deletion', async ({
  adminSextant,
  sextant,
  admin,
  witness,
  project,
  tenancy,
}) => {
  const name = tenancy.flavorName()
  const inputs = {
    name: ` ${name} `,
    vcpus: '3',
    ram: 768,
    disk: 2,
    ephemeral: 1,
    swap: ' 64',
    rxTxFactor: '1.5',
    isPublic: 'No',
    extraSpecs: { tier: 'gold', 'hw:cpu_policy': 'shared' },
  }
  expect(await problemOf(sextant.tryPlan(create('flavor', inputs)))).toMatchObject({ status: 403 })
  const grant = { flavorId: { $ref: 'flavor' }, tenantId: project.name.toUpperCase() }
  const { results } = await adminSextant.change(
    create('flavor', inputs, 'flavor'),
    create('flavorAccess', grant, 'grant'),
  )
  const idOf = (key: string) => only(results.filter((each) => each.key === key)).id
  const [id, grantId] = [idOf('flavor'), idOf('grant')]
  expect(await witness.nova.get(`/flavors/${id}`)).toMatchObject({
    flavor: {
      name,
      vcpus: 3,
      ram: 768,
      disk: 2,
      'OS-FLV-EXT-DATA:ephemeral': 1,
      swap: 64,
      rxtx_factor: 1.5,
      'os-flavor-access:is_public': false,
      extra_specs: inputs.extraSpecs,
    },
  })
  await expectSettled(adminSextant, 'flavor', id, inputs)
  await expectSettled(adminSextant, 'flavorAccess', grantId, { ...grant, flavorId: name })
  expect(await expectAdoptable(adminSextant, 'flavorAccess', grantId)).toMatchObject({
    importId: `${id}/${project.id}`,
  })
  for (const [change, path] of [
    [create('flavor', inputs), /name$/],
    [create('flavorAccess', { ...grant, flavorId: name }), /tenantId$/],
    [create('flavorAccess', { ...grant, flavorId: 'm1.tiny' }), /flavorId$/],
  ] as const) {
    expect
      .soft((await problemOf(adminSextant.tryPlan(change))).errors)
      .toMatchObject([{ path: expect.stringMatching(path) }])
  }

  const edit = await adminSextant.plan(update('flavor', id, { extraSpecs: { tier: 'silver' } }))
  expect(edit.changes).toMatchObject([{ effect: 'inPlace', destructive: false }])
  await adminSextant.apply(edit)
  expect(await admin.nova.get(`/flavors/${id}/os-extra_specs`)).toEqual({ extra_specs: { tier: 'silver' } })
  await expectAdoptable(adminSextant, 'flavor', id)
  expect(await replyOf(sextant.get(`/lookups/getFlavor?flavorId=${id}`), valuesSchema)).toMatchObject({
    id,
    name,
    swap: 64,
    isPublic: false,
    extraSpecs: { tier: 'silver' },
    region: REGION,
  })

  const second = await tenancy.addBareProject()
  const moved = only(
    (await adminSextant.change(update('flavorAccess', grantId, { tenantId: second.id }))).results,
  )
  const access = (flavorId: string) =>
    admin.nova.list(`/flavors/${flavorId}/os-flavor-access`, 'flavor_access')
  expect(await access(id)).toMatchObject([{ tenant_id: second.id }])
  expect(await sextant.drift(), 'a member’s drift names no other project').toEqual([])
  await adminSextant.change(remove('flavorAccess', moved.id))
  expect(await access(id)).toEqual([])

  // The name is unique, so the old flavor has to go first.
  const replace = await adminSextant.plan(update('flavor', id, { ram: 1024 }))
  expect(replace.changes).toMatchObject([{ effect: 'replace', destructive: true }])
  const successor = only((await adminSextant.apply(replace)).results).id
  expect(await admin.nova.get(`/flavors/${successor}`)).toMatchObject({
    flavor: { name, ram: 1024, swap: 64, extra_specs: { tier: 'silver' } },
  })
  await adminSextant.change(remove('flavor', successor))
  expect(
    (await admin.nova.list('/flavors?is_public=None', 'flavors')).map((each) => each.name),
  ).not.toContain(name)
})

test('a quota sets Nova’s and Neutron’s limits, and deleting it only forgets', async ({
  adminSextant,
  sextant,
  admin,
  witness,
  project,
}) => {
  const limits = async () => ({
    ...(await admin.nova.get<{ quota_set: object }>(`/os-quota-sets/${project.id}`)).quota_set,
    ...(await admin.neutron.get<{ quota: object }>(`/quotas/${project.id}`)).quota,
  })
  await witness.createFloatingIp()
  const before = await limits()
  const inputs = {
    projectId: project.name,
    cores: '7',
    ram: -1,
    keyPairs: 0,
    floatingIps: 2,
    securityGroupRules: 33,
    injectedFiles: 3,
    fixedIps: 9,
  }
  expect(await problemOf(sextant.tryPlan(create('quotaSet', inputs)))).toMatchObject({ status: 403 })
  const id = await adminSextant.create('quotaSet', inputs)
  const after = { ...before, cores: 7, ram: -1, key_pairs: 0, floatingip: 2, security_group_rule: 33 }
  expect(await limits()).toEqual(after)
  await expectSettled(adminSextant, 'quotaSet', id, inputs)

  await adminSextant.change(update('quotaSet', id, { instances: 4, floatingIps: 1 }))
  const edited = { ...after, instances: 4, floatingip: 1 }
  expect(await limits()).toEqual(edited)
  expect(await adminSextant.plan(update('quotaSet', id, { cores: null }))).toMatchObject(NO_CHANGE)
  const adopted = await expectAdoptable(adminSextant, 'quotaSet', id)
  expect(adopted.inputs).toMatchObject({ injectedFiles: 3, fixedIps: 9 })
  expect(adopted.outputs.usage).toContainEqual(expect.objectContaining({ used: 1, limit: 1 }))

  const tooMany = await sextant.plan(create('floatingIp', { pool: 'public' }))
  expect(tooMany.quota).toMatchObject([{ limit: 1, before: 1, after: 2, exceeded: true }])

  await adminSextant.change(remove('quotaSet', id))
  expect(await limits()).toEqual(edited)
  expect(await adminSextant.read('quotaSet', id)).toMatchObject({ tracked: false })
})
