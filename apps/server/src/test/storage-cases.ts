/** What each input of volumes and their snapshots must put on the wire. */
import { expect } from 'vitest'

const row = (noun) => (inputs, fields, edit) => ({
  inputs,
  sends: [`POST /${noun}s`, { [noun]: fields }],
  edit,
})

export function storageCases(ids) {
  const [volume, snapshot] = [row('volume'), row('snapshot')]
  const label = (make, noun, inputs) => make(inputs, inputs, ['PUT ', { [noun]: inputs }])
  return {
    volume: {
      base: { name: 'disk', size: 1 },
      cases: {
        name: label(volume, 'volume', { name: 'renamed' }),
        description: label(volume, 'volume', { description: 'For the shop' }),
        size: volume({ size: 3 }, { size: 3 }, ['POST /action', { 'os-extend': { new_size: 3 } }]),
        volumeType: volume({ volumeType: 'Multiattach' }, { volume_type: 'multiattach' }, [
          'POST /action',
          { 'os-retype': { new_type: 'multiattach', migration_policy: 'never' } },
        ]),
        imageId: volume({ imageId: 'cirros' }, { imageRef: ids.cirros }),
        snapshotId: volume({ snapshotId: 'earlier' }, { snapshot_id: ids.snapshot }),
        sourceVolId: volume({ sourceVolId: 'bootable' }, { source_volid: ids.bootable }),
        metadata: volume({ metadata: { tier: 'gold' } }, { metadata: { tier: 'gold' } }, [
          'POST /metadata',
          { metadata: { tier: 'gold' } },
        ]),
        availabilityZone: volume({ availabilityZone: 'cellar' }, { availability_zone: 'cellar' }),
      },
    },
    snapshot: {
      base: { volumeId: 'data' },
      cases: {
        volumeId: snapshot({ volumeId: 'bootable' }, { volume_id: ids.bootable }),
        name: label(snapshot, 'snapshot', { name: 'renamed' }),
        description: label(snapshot, 'snapshot', { description: 'Before the upgrade' }),
      },
    },
  }
}

export const storageBehaviours = (app, make) => ({
  'volume.volumeRetypePolicy': async () => {
    const id = await make('volume', { size: 1, volumeRetypePolicy: 'on-demand' })
    const sent = app.record()
    await app.update('volume', id, { volumeType: 'multiattach' })
    expect(sent()).toMatchObject([{ body: { 'os-retype': { migration_policy: 'on-demand' } } }])
  },
  'volume.enableOnlineResize': async () => {
    const volumeId = await make('volume', { size: 1 })
    await make('volumeAttach', { instanceId: 'host', volumeId })
    const plan = (inputs) => app.plan({ action: 'update', kind: 'volume', id: volumeId, inputs })
    expect(await plan({ size: 2 })).toMatchObject({ changes: [{ effect: 'inPlace' }] })
    expect(await plan({ size: 2, enableOnlineResize: false })).toMatchObject({ status: 422 })
  },
})
