import { formatAmount, kinds } from '@sextant/resources'
import { z } from 'zod'

import { cinder } from '../context.ts'
import type { Live } from '../driver.ts'
import { collection, maybeText, time } from './wire.ts'

export const volumeSchema = z.object({
  id: z.string(),
  name: maybeText,
  status: z.string(),
  size: z.number(),
  volume_type: maybeText,
  bootable: z.coerce.string(),
  multiattach: z.boolean().nullish(),
  volume_image_metadata: z.object({ image_id: maybeText }).nullish(),
  attachments: z.array(z.object({ server_id: maybeText, device: maybeText })),
  created_at: time,
  'os-vol-tenant-attr:tenant_id': maybeText,
})

export const volumeDriver = collection(kinds.volume, {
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
    inputs: {},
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
