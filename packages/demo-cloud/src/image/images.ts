import { createHash, randomUUID } from 'node:crypto'

import { z } from 'zod'

import { fail } from '../frame/errors.ts'
import { newestFirst, paginate } from '../frame/paging.ts'
import { admin, enforce, member, ok, reaches, reader, route, type Call } from '../frame/route.ts'
import { zulu } from '../frame/time.ts'
import type { Image } from './model.ts'

const NOT_FILTERS = ['limit', 'marker', 'sort', 'sort_key', 'sort_dir', 'member_status']

export const visibleImages = (call: Call): Image[] =>
  call.cloud.images.filter((image) => image.visibility === 'public' || reaches(call, image.owner))

export function imageStatus({ now }: Call, { size, readyAt = now }: Image): string {
  if (size === null) return 'queued'
  return now < readyAt ? 'saving' : 'active'
}

function view(call: Call, row: Image): Record<string, unknown> {
  const { properties, createdAt, readyAt: _, ...image } = row
  return {
    ...properties,
    ...image,
    container_format: 'bare',
    virtual_size: image.size,
    status: imageStatus(call, row),
    checksum: createHash('md5').update(image.id).digest('hex'),
    protected: false,
    os_hidden: false,
    os_hash_algo: 'sha512',
    os_hash_value: createHash('sha512').update(image.id).digest('hex'),
    created_at: zulu(createdAt),
    updated_at: zulu(createdAt),
    tags: [],
    self: `/v2/images/${image.id}`,
    file: `/v2/images/${image.id}/file`,
    schema: '/v2/schemas/image',
    stores: 'file',
  }
}

/** Glance takes any other query key for a property to filter on. */
function passes(call: Call, image: Image): boolean {
  const fields = view(call, image)
  return [...call.query].every(([key, wanted]) => {
    if (NOT_FILTERS.includes(key) || (key === 'visibility' && wanted === 'all')) return true
    const choices = wanted.startsWith('in:') ? wanted.slice('in:'.length).split(',') : [wanted]
    return choices.some((choice) => choice.toLowerCase() === String(fields[key]).toLowerCase())
  })
}

const creation = z
  .object({
    name: z.string().max(255).default(''),
    visibility: z.enum(['public', 'private', 'shared', 'community']).default('shared'),
    disk_format: z.string().default('raw'),
    container_format: z.literal('bare').optional(),
    min_disk: z.int().min(0).default(0),
    min_ram: z.int().min(0).default(0),
  })
  .catchall(z.unknown())

function create(call: Call) {
  const {
    name,
    visibility,
    disk_format,
    min_disk,
    min_ram,
    container_format: _,
    ...rest
  } = call.body(creation)
  if (visibility === 'public') enforce(call, admin('publicize_image'))
  const properties = Object.fromEntries(
    Object.entries(rest).filter((entry): entry is [string, string] => typeof entry[1] === 'string'),
  )
  const made = { id: randomUUID(), owner: call.projectId, size: null, createdAt: call.now }
  const image = call.cloud.images.put({
    ...made,
    name,
    visibility,
    disk_format,
    min_disk,
    min_ram,
    properties,
  })
  return { status: 201, body: view(call, image) }
}

const inPath = (call: Call): Image =>
  visibleImages(call).find(({ id }) => id === call.param('id')) ??
  fail(404, `No image found with ID ${call.param('id')}`)

function ownImage(call: Call, rule: string): Image {
  const image = inPath(call)
  if (image.owner !== call.projectId) enforce(call, admin(rule))
  return image
}

export const imageRoutes = [
  route('GET /images', reader('get_images'), (call) => {
    const { rows, next } = paginate(call, newestFirst(visibleImages(call)), {
      where: (image) => passes(call, image),
      badMarker: (id) => fail(400, `No image found with ID ${id}`),
      defaultLimit: 25,
    })
    const first = new URL(call.url)
    first.searchParams.delete('marker')
    return ok({
      images: rows.map((image) => view(call, image)),
      first: `/v2/images${first.search}`,
      schema: '/v2/schemas/images',
      next: next && `/v2/images${next.search}`,
    })
  }),
  route('GET /images/:id', reader('get_image'), (call) => ok(view(call, inPath(call)))),
  route('POST /images', member('add_image'), create),
  // Only the length of the data is kept.
  route('PUT /images/:id/file', member('upload_image'), (call) => {
    const { id, size } = ownImage(call, 'upload_image')
    if (call.header('Content-Type') !== 'application/octet-stream')
      fail(415, 'Content-Type must be application/octet-stream')
    if (size !== null) fail(409, 'Image status transition from active to saving is not allowed')
    call.cloud.images.update(id, { size: Number(call.header('Content-Length') ?? 0) })
    return { status: 204 }
  }),
  route('DELETE /images/:id', member('delete_image'), (call) => {
    call.cloud.images.delete(ownImage(call, 'delete_image').id)
    return { status: 204 }
  }),
]
