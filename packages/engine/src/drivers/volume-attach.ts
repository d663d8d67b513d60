import { kinds } from '@sextant/resources'
import type { z } from 'zod'

import { cinder } from '../context.ts'
import { Pending } from '../deferred.ts'
import { type Driver, type Live, touching } from '../driver.ts'
import { invalid, ProblemError } from '../problem.ts'
import { requireStatus, TAKES_VOLUMES } from './instance/checks.ts'
import { withoutLaunchDisks } from './instance/launch-disks.ts'
import { readAttachments } from './instance/read.ts'
import { attachVolume, detachVolume } from './instance/volume-steps.ts'
import { describeVolume, volumes, volumeSchema } from './volume.ts'
import { pairFromImportId, pairId, splitPair } from './wire.ts'

type Attachment = typeof kinds.volumeAttach

function toLive(
  instanceId: string,
  volume: Pick<z.infer<typeof volumeSchema>, 'id' | 'name'> & { size: number | null },
  device: string | null,
): Live<Attachment> {
  return {
    id: pairId(instanceId, volume.id),
    importId: `${instanceId}/${volume.id}`,
    name: volume.name || (device ?? ''),
    status: null,
    inputs: { instanceId, volumeId: volume.id },
    outputs: { attachedAs: device, size: volume.size },
  }
}

export const volumeAttachDriver: Driver<Attachment> = {
  kind: kinds.volumeAttach,
  async *list(ctx) {
    for await (const { items } of cinder(ctx).pages('/volumes/detail', {
      key: 'volumes',
      schema: volumeSchema,
    })) {
      yield {
        items: items.flatMap((volume) =>
          volume.attachments.flatMap(({ server_id, device }) =>
            server_id ? toLive(server_id, volume, device) : [],
          ),
        ),
      }
    }
  },
  async find(ctx, id) {
    const [instanceId, volumeId] = splitPair(id) ?? []
    if (!instanceId || !volumeId) return undefined
    const [volume, attachments] = await Promise.all([
      volumes.find(ctx, volumeId),
      readAttachments(ctx, instanceId),
    ])
    const attachment = attachments.find((each) => each.volumeId === volumeId)
    return (
      volume && attachment && toLive(instanceId, { ...volume, size: volume.outputs.size }, attachment.device)
    )
  },
  fromImportId: pairFromImportId,
  standalone: (ctx, all, records) =>
    withoutLaunchDisks(ctx, all, records, ({ inputs, outputs }) => ({
      ...inputs,
      device: outputs.attachedAs,
    })),
  manage: {
    async create({ ctx, inputs: { instanceId, volumeId, device, multiattach }, replaces, find }) {
      const [instance, volume] = await Promise.all([
        find(kinds.instance, instanceId),
        find(kinds.volume, volumeId),
      ])
      requireStatus(ctx, instance, TAKES_VOLUMES, 'instanceId')
      const leaving = replaces?.inputs.volumeId === volumeId ? replaces.inputs.instanceId : undefined
      const [holderId] = volume?.outputs.attachedTo.filter((id) => id !== leaving) ?? []
      if (holderId) {
        const held = `It is attached to ${(await find(kinds.instance, holderId))?.name ?? 'another instance'}`
        if (volume?.outputs.attachedTo.some((id) => id === instanceId && id !== leaving))
          throw invalid({ path: 'volumeId', message: 'It is attached to this instance already.' })
        if (!volume?.outputs.multiattach)
          throw invalid({ path: 'volumeId', message: `${held}, and its type does not allow sharing.` })
        if (!multiattach)
          throw invalid({
            path: 'multiattach',
            message: `${held}. Turn this on to share it, which only a cluster file system survives.`,
          })
      }
      const name = volume?.name || (Pending.nameOf(volumeId) ?? 'the volume')
      return {
        name,
        steps: [
          attachVolume(`Attach ${name} to ${instance?.name ?? Pending.nameOf(instanceId)}`, {
            instanceId,
            volumeId,
            device,
            shared: multiattach,
            makes: true,
          }),
        ],
        touches: [...touching(kinds.instance, instanceId), ...touching(kinds.volume, volumeId)],
      }
    },
    async remove({
      ctx,
      live: {
        name,
        inputs: { instanceId = '', volumeId = '' },
      },
      find,
    }) {
      const [instance, volume, [first]] = await Promise.all([
        find(kinds.instance, instanceId),
        find(kinds.volume, volumeId),
        readAttachments(ctx, instanceId),
      ])
      const of = instance?.name ?? 'its instance'
      if (instance && !instance.inputs.imageId && first?.volumeId === volumeId)
        throw new ProblemError('conflict', `${of} boots from this volume, so it cannot be detached.`)
      requireStatus(ctx, instance, TAKES_VOLUMES)
      return {
        steps: [detachVolume(`Detach ${name} from ${of}`, { instanceId, volumeId }, { removes: true })],
        losses: [
          `Whatever ${of} has not yet written to the ${describeVolume(volumeId, volume)}: unmount it first. The volume itself is kept.`,
        ],
        touches: [...touching(kinds.instance, instanceId), ...touching(kinds.volume, volumeId)],
      }
    },
    succeed: ({ changed }) => ({ deleteFirst: !changed.has('volumeId') }),
  },
}
