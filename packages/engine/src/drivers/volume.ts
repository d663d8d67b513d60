import { kinds } from '@sextant/resources'
import { z } from 'zod'

import { cinder } from '../context.ts'
import { collection, maybeText, time } from './wire.ts'

export const volumeDriver = collection(kinds.volume, {
  service: cinder,
  path: '/volumes',
  listPath: '/volumes/detail',
  key: 'volumes',
  itemKey: 'volume',
  schema: z.object({
    id: z.string(),
    name: maybeText,
    status: z.string(),
    size: z.number(),
    volume_type: maybeText,
    bootable: z.coerce.string(),
    attachments: z.array(z.object({ server_id: maybeText })),
    created_at: time,
    'os-vol-tenant-attr:tenant_id': maybeText,
  }),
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
      attachedTo: volume.attachments.flatMap((each) => each.server_id ?? []),
      createdAt: volume.created_at,
    },
  }),
})
