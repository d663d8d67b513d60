import { kinds } from '@sextant/resources'
import { z } from 'zod'

import { glance, isAdmin } from '../context.ts'
import { collection, maybeNumber, maybeText, time } from './wire.ts'

export const imageDriver = collection(kinds.image, {
  service: glance,
  path: '/images',
  key: 'images',
  schema: z.object({
    id: z.string(),
    name: maybeText,
    status: z.string(),
    owner: maybeText,
    visibility: maybeText,
    disk_format: maybeText,
    size: maybeNumber,
    os_distro: maybeText,
    os_admin_user: maybeText,
    min_disk: maybeNumber,
    min_ram: maybeNumber,
    created_at: time,
  }),
  belongs: ({ owner, visibility }, ctx) =>
    !isAdmin(ctx) || owner === ctx.scope.projectId || visibility === 'public' || visibility === 'community',
  toLive: (image) => ({
    id: image.id,
    name: image.name ?? '',
    status: image.status,
    inputs: {},
    outputs: {
      visibility: image.visibility,
      diskFormat: image.disk_format,
      size: image.size,
      osDistro: image.os_distro,
      adminUser: image.os_admin_user,
      minDisk: image.min_disk,
      minRam: image.min_ram,
      createdAt: image.created_at,
    },
  }),
})
