import { randomUUID } from 'node:crypto'

import { z } from 'zod'

import { fail } from '../frame/errors.ts'
import { ok, type Call } from '../frame/route.ts'
import { zoneless } from '../frame/time.ts'
import { findStored, list, projectRoute } from './common.ts'
import { reserve } from './limits.ts'
import type { Snapshot, Volume } from './model.ts'
import { findVolume, labels, relabelling, volumeStatus } from './volumes.ts'

const CREATE_MS = 1000

const creation = z.object({
  snapshot: z.strictObject({ ...labels, volume_id: z.string(), force: z.boolean().nullish() }),
})

const statusOf = ({ now }: Call, snapshot: Snapshot) => (now < snapshot.readyAt ? 'creating' : 'available')

const summary = (call: Call, snapshot: Snapshot) => ({
  id: snapshot.id,
  name: snapshot.name,
  description: snapshot.description,
  volume_id: snapshot.volumeId,
  status: statusOf(call, snapshot),
  size: snapshot.size,
  metadata: snapshot.metadata,
  created_at: zoneless(snapshot.createdAt),
  updated_at: zoneless(snapshot.createdAt),
})

const detail = (call: Call, snapshot: Snapshot) => ({
  ...summary(call, snapshot),
  'os-extended-snapshot-attributes:project_id': snapshot.projectId,
  'os-extended-snapshot-attributes:progress': statusOf(call, snapshot) === 'available' ? '100%' : '0%',
})

export function takeSnapshot(
  call: Call,
  volume: Volume,
  given: Pick<Snapshot, 'name' | 'description' | 'metadata'>,
): Snapshot {
  const { cloud, userId, now } = call
  const { projectId, size, type, image } = volume
  const times = { createdAt: now, readyAt: now + CREATE_MS * cloud.pace }
  return cloud.snapshots.put({
    ...given,
    ...times,
    id: randomUUID(),
    volumeId: volume.id,
    projectId,
    userId,
    size,
    type,
    image,
  })
}

const listing = {
  collection: 'snapshots',
  table: (call: Call) => call.cloud.snapshots,
  filters: (call: Call, row: Snapshot) => ({
    name: row.name,
    status: statusOf(call, row),
    volume_id: row.volumeId,
  }),
}

const inPath = (call: Call) => findStored(call, call.cloud.snapshots, 'Snapshot', call.param('id'))

export const snapshotRoutes = [
  projectRoute('GET /snapshots', list(listing, summary)),
  projectRoute('GET /snapshots/detail', list(listing, detail)),
  projectRoute('GET /snapshots/:id', (call) => ok({ snapshot: detail(call, inPath(call)) })),
  projectRoute('POST /snapshots', (call) => {
    const { volume_id, force, ...given } = call.body(creation).snapshot
    const volume = findVolume(call, volume_id)
    const status = volumeStatus(call, volume)
    if (status !== 'available' && !(force && status === 'in-use')) {
      fail(
        400,
        `Invalid volume: Volume ${volume.id} status must be available, but current status is: ${status}.`,
      )
    }
    reserve(call, volume.size, 'snapshots')
    return { status: 202, body: { snapshot: summary(call, takeSnapshot(call, volume, given)) } }
  }),
  projectRoute('PUT /snapshots/:id', (call) => {
    call.cloud.snapshots.update(inPath(call).id, call.body(z.object({ snapshot: relabelling })).snapshot)
    return ok({ snapshot: summary(call, inPath(call)) })
  }),
  projectRoute('DELETE /snapshots/:id', (call) => {
    call.cloud.snapshots.delete(inPath(call).id)
    return { status: 202 }
  }),
]
