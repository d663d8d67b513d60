import { kinds } from '@sextant/resources'
import { z } from 'zod'

import { cinder } from '../context.ts'
import { Pending } from '../deferred.ts'
import { type Driver, touching } from '../driver.ts'
import { invalid } from '../problem.ts'
import { cinderSteps, isAtRest } from './cinder.ts'
import { collection, maybeText, time } from './wire.ts'

const OWNER = 'os-extended-snapshot-attributes:project_id'

export const snapshots = collection(kinds.snapshot, {
  service: cinder,
  path: '/snapshots',
  listPath: '/snapshots/detail',
  key: 'snapshots',
  itemKey: 'snapshot',
  schema: z.object({
    id: z.string(),
    name: maybeText,
    description: maybeText,
    status: z.string(),
    size: z.number(),
    volume_id: z.string(),
    created_at: time,
    [OWNER]: maybeText,
  }),
  belongs: (snapshot, { scope }) => (snapshot[OWNER] ?? scope.projectId) === scope.projectId,
  toLive: ({ id, name, status, size, ...snapshot }) => ({
    id,
    name: name ?? '',
    status,
    inputs: {
      volumeId: snapshot.volume_id,
      name: name ?? undefined,
      description: snapshot.description ?? undefined,
    },
    outputs: { size, volumeId: snapshot.volume_id, createdAt: snapshot.created_at },
  }),
})

const { create, relabel, remove } = cinderSteps('snapshot', snapshots)

export const snapshotDriver: Driver<typeof kinds.snapshot> = {
  ...snapshots,
  manage: {
    async create({ inputs: { volumeId, name, description }, find }) {
      const volume = await find(kinds.volume, volumeId)
      if (volume && !isAtRest(volume))
        throw invalid({
          path: 'volumeId',
          message: `Its state is ${volume.status}, in which Cinder takes no snapshot.`,
        })
      const of = volume?.name || (Pending.nameOf(volumeId) ?? 'the volume')
      return {
        name: `of ${of}`,
        // Without `force`, Cinder refuses a volume that is attached.
        steps: [
          create(`Take a snapshot of ${of}`, {
            fields: { volume_id: volumeId, name, description, force: true },
          }),
        ],
        warnings: volume?.outputs.attachedTo.length
          ? [
              `${volume.name || 'The volume'} is attached, so the snapshot is like a disk after a power cut. For a clean one, unmount it first.`,
            ]
          : [],
        usage: { snapshots: 1, gigabytes: volume?.outputs.size ?? 0 },
        touches: touching(kinds.volume, volumeId),
      }
    },
    update: async (planning) => ({ steps: relabel(planning) }),
    remove: async ({ live }) => ({
      steps: [remove(`Delete snapshot ${live.name}`.trim(), {}, { removes: true })],
      losses: [`The snapshot ${live.name || live.id}, and with it the way back to that moment.`],
      usage: { snapshots: -1, gigabytes: -(live.outputs.size ?? 0) },
    }),
  },
}
