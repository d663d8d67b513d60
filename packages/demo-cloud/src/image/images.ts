import { createHash } from 'node:crypto'

import { fail } from '../frame/errors.ts'
import { newestFirst, paginate } from '../frame/paging.ts'
import { ok, reaches, reader, route, type Call } from '../frame/route.ts'
import { zulu } from '../frame/time.ts'
import type { Image } from './model.ts'

const NOT_FILTERS = ['limit', 'marker', 'sort', 'sort_key', 'sort_dir', 'member_status']

export const visibleImages = (call: Call): Image[] =>
  call.cloud.images.filter((image) => image.visibility === 'public' || reaches(call, image.owner))

function view({ properties, createdAt, ...image }: Image): Record<string, unknown> {
  return {
    ...properties,
    ...image,
    container_format: 'bare',
    virtual_size: image.size,
    status: 'active',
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
function passes(query: URLSearchParams, image: Image): boolean {
  const fields = view(image)
  return [...query].every(([key, wanted]) => {
    if (NOT_FILTERS.includes(key) || (key === 'visibility' && wanted === 'all')) return true
    const choices = wanted.startsWith('in:') ? wanted.slice('in:'.length).split(',') : [wanted]
    return choices.some((choice) => choice.toLowerCase() === String(fields[key]).toLowerCase())
  })
}

export const imageRoutes = [
  route('GET /images', reader('get_images'), (call) => {
    const { rows, next } = paginate(call, newestFirst(visibleImages(call)), {
      where: (image) => passes(call.query, image),
      badMarker: (id) => fail(400, `No image found with ID ${id}`),
      defaultLimit: 25,
    })
    const first = new URL(call.url)
    first.searchParams.delete('marker')
    return ok({
      images: rows.map(view),
      first: `/v2/images${first.search}`,
      schema: '/v2/schemas/images',
      next: next && `/v2/images${next.search}`,
    })
  }),
  route('GET /images/:id', reader('get_image'), (call) => {
    const id = call.param('id')
    return ok(
      view(visibleImages(call).find((image) => image.id === id) ?? fail(404, `No image found with ID ${id}`)),
    )
  }),
]
