import { randomUUID } from 'node:crypto'

import { z } from 'zod'

import type { Call } from '../frame/route.ts'
import type { Reply } from '../frame/service.ts'
import { attachmentsOf, bootVolumeOf } from '../volume/attachments.ts'
import { takeSnapshot } from '../volume/snapshots.ts'
import { displayName, metadata, requireNoTask, requireVmState } from './common.ts'
import type { Server } from './model.ts'
import { beginTask, recordAction, UPLOAD_MS } from './server-tasks.ts'

const request = z.object({
  createImage: z.strictObject({ name: displayName, metadata: metadata.default({}) }),
})

/** The image of a volume-backed server is empty: its data is in a snapshot of each volume. */
export function createImage(call: Call, server: Server): Reply {
  const { cloud, now } = call
  const { name, metadata: extra } = call.body(request).createImage
  requireVmState(server, 'createImage', ['active', 'stopped', 'paused', 'suspended'])
  requireNoTask(server, 'createImage')
  const bootVolume = bootVolumeOf(cloud, server.id)
  const base = cloud.images.get(bootVolume?.image?.id ?? server.imageId)
  const snapshots = (bootVolume ? attachmentsOf(cloud, server.id) : []).map(({ volume, device }) => ({
    source_type: 'snapshot',
    destination_type: 'volume',
    snapshot_id: takeSnapshot(call, volume, { name: `snapshot for ${name}`, description: '', metadata: {} })
      .id,
    volume_size: volume.size,
    device_name: device,
    boot_index: volume.id === bootVolume?.id ? 0 : null,
  }))
  const origin: Record<string, string> = bootVolume
    ? { bdm_v2: 'True', block_device_mapping: JSON.stringify(snapshots) }
    : { image_type: 'snapshot', instance_uuid: server.id, base_image_ref: server.imageId ?? '' }
  const { id } = cloud.images.put({
    id: randomUUID(),
    name,
    owner: server.projectId,
    visibility: 'private',
    disk_format: base?.disk_format ?? 'qcow2',
    size: bootVolume ? 0 : (base?.size ?? 2 ** 30),
    min_disk: server.minDisk,
    min_ram: base?.min_ram ?? 0,
    properties: { ...base?.properties, ...origin, ...extra },
    createdAt: now,
    readyAt: bootVolume ? now : now + UPLOAD_MS * cloud.pace,
  })
  if (bootVolume) recordAction(call, server, 'createImage')
  else beginTask(call, server, 'createImage', 'image_uploading')
  return call.version >= 45
    ? { status: 202, body: { image_id: id } }
    : { status: 202, headers: { Location: `${cloud.origin}/image/images/${id}` } }
}
