import { formatAmount, kinds } from '@sextant/resources'
import { z } from 'zod'

import { cinder } from '../context.ts'
import type { Live } from '../driver.ts'
import { collection, maybeText, textMap, time } from './wire.ts'

export const volumeSchema = z.object({
  id: z.string(),
  name: maybeText,
  description: maybeText,
  status: z.string(),
  availability_zone: maybeText,
  snapshot_id: maybeText,
  source_volid: maybeText,
  metadata: textMap,
  size: z.number(),
  volume_type: maybeText,
  bootable: z.coerce.string(),
  multiattach: z.boolean().nullish(),
  volume_image_metadata: z.object({ image_id: maybeText }).nullish(),
  attachments: z.array(z.object({ server_id: maybeText, device: maybeText })),
  created_at: time,
  'os-vol-tenant-attr:tenant_id': maybeText,
})

/** Cinder shows these among the metadata, and sets them as a volume is attached. */
const CINDERS_OWN = ['readonly', 'attached_mode']

export const volumes = collection(kinds.volume, {
  service: cinder,
  path: '/volumes',
  listPath: '/volumes/detail',
  key: 'volumes',
  itemKey: 'volume',
  schema: volumeSchema,
  // Cinder may keep the owner from a member, who can see no other project's volumes anyway.
  belongs: (volume, { scope }) =>
    (volume['os-vol-tenant-attr:tenant_id'] ?? scope.projectId) === scope.projectId,
  toLive: (volume) => ({
    id: volume.id,
    name: volume.name ?? '',
    status: volume.status,
    inputs: {
      name: volume.name ?? undefined,
      description: volume.description ?? undefined,
      size: volume.size,
      volumeType: volume.volume_type ?? undefined,
      // A copy remembers its original's image too.
      imageId:
        (!volume.snapshot_id && !volume.source_volid && volume.volume_image_metadata?.image_id) || undefined,
      snapshotId: volume.snapshot_id ?? undefined,
      sourceVolId: volume.source_volid ?? undefined,
      availabilityZone: volume.availability_zone ?? undefined,
      metadata: Object.fromEntries(
        Object.entries(volume.metadata).filter(([key]) => !CINDERS_OWN.includes(key)),
      ),
    },
    facts: { instanceId: volume.attachments[0]?.server_id, device: volume.attachments[0]?.device },
    outputs: {
      size: volume.size,
      volumeType: volume.volume_type,
      bootable: volume.bootable === 'true',
      multiattach: volume.multiattach ?? false,
      imageId: volume.volume_image_metadata?.image_id ?? null,
      attachedTo: volume.attachments.flatMap((each) => each.server_id ?? []),
      createdAt: volume.created_at,
    },
  }),
})

/** As in "20 GiB volume data". */
export function describeVolume(id: string, volume?: Live<typeof kinds.volume>): string {
  return `${volume?.outputs.size ? `${formatAmount(volume.outputs.size, 'GiB')} ` : ''}volume ${volume?.name || id.slice(0, 8)}`
}
