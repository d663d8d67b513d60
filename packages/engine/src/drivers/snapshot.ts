import { kinds } from '@sextant/resources'
import { z } from 'zod'

import { cinder } from '../context.ts'
import { collection, maybeText, time } from './wire.ts'

const OWNER = 'os-extended-snapshot-attributes:project_id'

export const snapshotDriver = collection(kinds.snapshot, {
  service: cinder,
  path: '/snapshots',
  listPath: '/snapshots/detail',
  key: 'snapshots',
  itemKey: 'snapshot',
  schema: z.object({
    id: z.string(),
    name: maybeText,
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
    inputs: {},
    outputs: { size, volumeId: snapshot.volume_id, createdAt: snapshot.created_at },
  }),
})
