import { quotaSchema } from '@sextant/resources'

import { create, instanceInputs, remove, update } from '../support/changes.ts'
import { expect, test } from '../support/fixtures.ts'
import { problemOf, replyOf } from '../support/sextant.ts'
import { expectAdoptable, expectSettled } from '../support/tracking.ts'

test('a volume is attached, grown, snapshotted, copied and retyped, and goes only when nothing uses it', async ({
  sextant,
  witness,
}) => {
  const read = async (id: string) =>
    (await witness.cinder.get<{ volume: { metadata: object } }>(`/volumes/${id}`)).volume
  const inputs = { name: 'data', size: 1, description: 'Orders', metadata: { tier: 'gold', 'a b': 'c' } }
  const { results } = await sextant.change(
    create('volumeAttach', { instanceId: { $ref: 'db' }, volumeId: { $ref: 'data' } }, 'link'),
    create('instance', instanceInputs('db'), 'db'),
    create('volume', inputs, 'data'),
    create('volume', { name: 'boot', size: 1, imageId: 'cirros' }, 'boot'),
  )
  const [link = '', data = '', boot = ''] = ['link', 'data', 'boot'].map(
    (name) => results.find(({ key }) => key === name)?.id,
  )
  await expectSettled(sextant, 'volume', data, inputs)
  expect(await read(boot)).toMatchObject({ bootable: 'true' })

  const grown = await sextant.plan(
    update('volume', data, { name: 'orders', size: 2, metadata: { tier: 'iron' } }),
  )
  expect(grown.quota).toMatchObject([{ name: 'gigabytes', before: 2, after: 3 }])
  await sextant.apply(grown)
  expect(await read(data)).toMatchObject({
    name: 'orders',
    size: 2,
    status: 'in-use',
    metadata: { tier: 'iron' },
  })
  expect((await read(data)).metadata).not.toHaveProperty('a b')
  expect((await problemOf(sextant.tryPlan(update('volume', data, { size: 1 })))).errors).toMatchObject([
    { path: 'changes.0.inputs.size', message: expect.stringContaining('cannot shrink') },
  ])

  const snapshot = await sextant.create('snapshot', { volumeId: data, name: 'monday' })
  const [restored, copy] = await Promise.all([
    sextant.create('volume', { name: 'restored', size: 2, snapshotId: 'monday' }),
    sextant.create('volume', { size: 1, sourceVolId: boot }),
  ])
  await sextant.change(update('volume', copy, { volumeType: 'multiattach' }))
  expect(await read(restored)).toMatchObject({ snapshot_id: snapshot })
  expect(await read(copy)).toMatchObject({ source_volid: boot, volume_type: 'multiattach' })
  await expectAdoptable(sextant, 'volume', copy)
  await expectAdoptable(sextant, 'snapshot', snapshot)
  expect((await replyOf(sextant.get('/quota'), quotaSchema)).items).toContainEqual(
    expect.objectContaining({ name: 'volumes', used: 4 }),
  )

  expect(await problemOf(sextant.tryPlan(remove('volume', data)))).toMatchObject({
    code: 'inUse',
    detail:
      'The volume orders cannot be deleted while it is used by the instance db and the volume snapshot monday.',
  })
  await sextant.change(
    ...[data, restored, copy, boot].map((id) => remove('volume', id)),
    remove('snapshot', snapshot),
    remove('volumeAttach', link),
  )
  expect(await witness.cinder.list('/volumes', 'volumes')).toEqual([])
  expect(await sextant.drift()).toEqual([])
})
