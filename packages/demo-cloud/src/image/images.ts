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

/** Not part of the saved state: no upload outlives the process. */
export const receiving = new WeakSet<Image>()

export function imageStatus({ now }: Call, image: Image): string {
  const { size, readyAt = now } = image
  if (size === null) return receiving.has(image) ? 'saving' : 'queued'
  return now < readyAt ? 'saving' : 'active'
}

function view(call: Call, row: Image): Record<string, unknown> {
  const { properties, createdAt, readyAt: _, ...image } = row
  return {
    ...properties,
    container_format: 'bare',
    checksum: image.size === null ? null : createHash('md5').update(image.id).digest('hex'),
    protected: false,
    os_hidden: false,
    tags: [],
    ...image,
    virtual_size: image.size,
    status: imageStatus(call, row),
    os_hash_algo: 'sha512',
    os_hash_value: createHash('sha512').update(image.id).digest('hex'),
    created_at: zulu(createdAt),
    updated_at: zulu(createdAt),
    self: `/v2/images/${image.id}`,
    file: `/v2/images/${image.id}/file`,
    schema: '/v2/schemas/image',
    stores: 'file',
  }
}

/** Glance takes any other query key for a property to filter on. */
function passes(call: Call, image: Image): boolean {
  const fields = view(call, image)
  if (image.os_hidden && !call.query.has('os_hidden')) return false
  return [...call.query].every(([key, wanted]) => {
    if (NOT_FILTERS.includes(key) || (key === 'visibility' && wanted === 'all')) return true
    const choices = wanted.startsWith('in:') ? wanted.slice('in:'.length).split(',') : [wanted]
    return choices.some((choice) => choice.toLowerCase() === String(fields[key]).toLowerCase())
  })
}

const settable = z
  .object({
    name: z.string().max(255).default(''),
    visibility: z.enum(['public', 'private', 'shared', 'community']).default('shared'),
    disk_format: z.string().default('raw'),
    container_format: z.string().default('bare'),
    min_disk: z.int().min(0).default(0),
    min_ram: z.int().min(0).default(0),
    tags: z.array(z.string().max(255)).default([]),
    protected: z.boolean().default(false),
    os_hidden: z.boolean().default(false),
  })
  .catchall(z.string())

const isField = (key: string) => Object.hasOwn(settable.shape, key)

function toRow(call: Call, given: Record<string, unknown>, before?: Image) {
  const { data, error } = settable.safeParse(given)
  if (!data) fail(400, `Provided object does not match schema 'image': ${z.prettifyError(error)}`)
  if (data.visibility === 'public' && before?.visibility !== 'public') enforce(call, admin('publicize_image'))
  const others = Object.entries(data).filter((entry): entry is [string, string] => !isField(entry[0]))
  const fields = z.object(settable.shape).parse(data)
  return { ...fields, tags: [...new Set(fields.tags)], properties: Object.fromEntries(others) }
}

function create(call: Call) {
  const made = { id: randomUUID(), owner: call.projectId, size: null, createdAt: call.now }
  const image = call.cloud.images.put({ ...made, ...toRow(call, call.body(z.looseObject({}))) })
  return { status: 201, body: view(call, image) }
}

const patch = z.array(
  z.object({
    op: z.enum(['add', 'replace', 'remove']),
    path: z.string().regex(/^\/[^/]+$/),
    value: z.unknown().optional(),
  }),
)

function update(call: Call) {
  const image = ownImage(call, 'modify_image')
  if (call.header('Content-Type') !== 'application/openstack-images-v2.1-json-patch')
    fail(415, 'Unrecognized Content-Type')
  const fields = Object.entries(view(call, image)).filter(([key]) => isField(key))
  const values = new Map([...fields, ...Object.entries(image.properties)])
  for (const { op, path, value } of call.body(patch)) {
    const key = path.slice(1).replaceAll('~1', '/').replaceAll('~0', '~')
    if (op !== 'add' && !values.has(key)) fail(409, `Property ${key} does not exist.`)
    if (op === 'remove' && isField(key)) fail(403, `Property ${key} may not be removed.`)
    if (/^(disk|container)_format$/.test(key) && image.size !== null)
      fail(403, `Attribute '${key}' can be only replaced for a queued image.`)
    if (op === 'remove') values.delete(key)
    else values.set(key, value)
  }
  return ok(view(call, call.cloud.images.update(image.id, toRow(call, Object.fromEntries(values), image))))
}

const inPath = (call: Call): Image =>
  visibleImages(call).find(({ id }) => id === call.param('id')) ??
  fail(404, `No image found with ID ${call.param('id')}`)

export function ownImage(call: Call, rule: string): Image {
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
  route('PATCH /images/:id', member('modify_image'), update),
  route('DELETE /images/:id', member('delete_image'), (call) => {
    const image = ownImage(call, 'delete_image')
    if (image.protected) fail(403, `Image ${image.id} is protected and cannot be deleted.`)
    call.cloud.images.delete(image.id)
    return { status: 204 }
  }),
]
