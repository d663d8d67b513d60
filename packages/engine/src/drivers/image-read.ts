import { type InputsOf, isImageProperty, kinds } from '@sextant/resources'
import { z } from 'zod'

import { type Context, glance, isAdmin } from '../context.ts'
import type { Driver } from '../driver.ts'
import { collection, maybeNumber, maybeText, textList, time } from './wire.ts'

export type Image = typeof kinds.image

export const imageSchema = z.looseObject({
  id: z.string(),
  name: maybeText,
  status: z.string(),
  owner: maybeText,
  visibility: maybeText,
  disk_format: maybeText,
  container_format: maybeText,
  size: maybeNumber,
  checksum: maybeText,
  min_disk: maybeNumber,
  min_ram: maybeNumber,
  tags: textList,
  protected: z.boolean().catch(false),
  os_hidden: z.boolean().catch(false),
  created_at: time,
})

const imagesWhere = (query?: (ctx: Context) => Record<string, string>) =>
  collection(kinds.image, {
    service: glance,
    path: '/images',
    key: 'images',
    query,
    schema: imageSchema,
    belongs: ({ owner, visibility }, ctx) =>
      !isAdmin(ctx) || owner === ctx.scope.projectId || visibility === 'public' || visibility === 'community',
    toLive(image, { scope }) {
      const properties = Object.fromEntries(
        Object.entries(image).flatMap(([key, value]) =>
          isImageProperty(key) && typeof value === 'string' ? [[key, value]] : [],
        ),
      )
      return {
        id: image.id,
        name: image.name ?? '',
        status: image.status,
        foreign: image.owner === scope.projectId ? undefined : true,
        // Not checked against the declaration: a cloud may allow formats of its own.
        inputs: {
          name: image.name ?? undefined,
          diskFormat: image.disk_format ?? undefined,
          containerFormat: image.container_format ?? undefined,
          visibility: image.visibility ?? undefined,
          minDiskGb: image.min_disk ?? 0,
          minRamMb: image.min_ram ?? 0,
          hidden: image.os_hidden,
          protected: image.protected,
          tags: image.tags.toSorted(),
          properties,
        } as Partial<InputsOf<Image>>,
        outputs: {
          visibility: image.visibility,
          diskFormat: image.disk_format,
          size: image.size,
          osDistro: properties.os_distro || null,
          adminUser: properties.os_admin_user || null,
          minDisk: image.min_disk,
          minRam: image.min_ram,
          checksum: image.checksum,
          createdAt: image.created_at,
        },
      }
    },
  })

const shown = imagesWhere()
/** Glance lists hidden images only when asked for nothing else. */
const hidden = imagesWhere(({ scope }) => ({ os_hidden: 'true', owner: scope.projectId }))

export const images: Required<Pick<Driver<Image>, 'kind' | 'list' | 'find'>> = {
  ...shown,
  async *list(ctx) {
    yield* shown.list(ctx)
    yield* hidden.list(ctx)
  },
}
