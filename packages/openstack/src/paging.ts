import { z } from 'zod'

import { hasCode } from './errors.ts'
import { dateOf, readReply, type RawReply } from './reply.ts'
import type { ServiceName } from './services.ts'

export type Query = Record<string, string | number | boolean | string[] | undefined>

export interface Listing<T> {
  /** The collection's name in the reply, such as `servers`. */
  key: string
  /** Of one item. */
  schema: z.ZodType<T>
  query?: Query
  /** The size of a page, not of the whole list. */
  limit?: number
  /** A smaller first page, to have something to show at once. */
  firstLimit?: number
}

export interface Page<T> {
  items: T[]
  /** The server's clock when it answered. */
  date?: Date
}

const MAX_RESTARTS = 3
const FULL_PAGE = 1000

type Style = 'link' | 'offset' | 'lastId'

function styleOf(service: ServiceName, key: string): Style {
  if (service === 'compute' && key === 'server_groups') return 'offset'
  if (service === 'orchestration' && key === 'events') return 'lastId'
  return 'link'
}

const linkSchema = z.union([
  z.string(),
  z.object({ next: z.string() }).transform((links) => links.next),
  z
    .array(z.object({ rel: z.string(), href: z.string() }))
    .transform((links) => links.find((link) => link.rel === 'next')?.href),
])

/** Takes nothing from the link but its query: its host may be internal, or not the cloud's at all. */
function linkedQuery(body: Record<string, unknown>, key: string): Query | undefined {
  const link = [body[`${key}_links`], body.links, body.next]
    .map((value) => linkSchema.safeParse(value).data)
    .find(Boolean)
  const search = link && /\?([^#]+)/.exec(link)?.[1]
  if (!search) return undefined
  const params = new URLSearchParams(search)
  // Our own limit, or the service's default, holds for each page; the link would repeat a small first one.
  params.delete('limit')
  return Object.fromEntries([...params.keys()].sort().map((name) => [name, params.getAll(name)]))
}

const idSchema = z.union([
  z.object({ uuid: z.string() }).transform((item) => item.uuid),
  z.object({ id: z.union([z.string(), z.number()]) }).transform((item) => String(item.id)),
  z.object({ keypair: z.object({ name: z.string() }) }).transform((item) => item.keypair.name),
])

/** Yields each item once. The first page comes even when it is empty, for its date. */
export async function* paginate<T>(
  service: ServiceName,
  listing: Listing<T>,
  get: (query: Query) => Promise<RawReply>,
): AsyncGenerator<Page<T>> {
  const { key, schema, query = {} } = listing
  const style = styleOf(service, key)
  // Left to itself, Glance sends 25 at a time.
  const limit = listing.limit ?? query.limit ?? (service === 'image' ? FULL_PAGE : undefined)
  const filters = Object.fromEntries(
    Object.entries(query).filter(([name, value]) => value !== undefined && name !== 'marker'),
  )
  const itemsSchema = z.object({ [key]: z.array(schema) })
  const rawSchema = z.looseObject({ [key]: z.array(z.unknown()) })

  const seenIds = new Set<string>()
  const seenCursors = new Set<string>()
  let cursor: Query | undefined
  let first = true
  let restarts = 0
  let offset = 0

  for (;;) {
    let reply: RawReply
    try {
      const size = first ? (listing.firstLimit ?? limit) : limit
      // Our filters outrank the link's copy of them, which some services mangle or leave out.
      reply = await get({ marker: query.marker, ...cursor, ...filters, limit: size })
    } catch (error) {
      // The marker's item was deleted between two pages: a 400 in some services and a 404 in others.
      if (!cursor?.marker || !hasCode(error, 'badRequest', 'notFound') || ++restarts > MAX_RESTARTS)
        throw error
      cursor = undefined
      seenCursors.clear()
      continue
    }

    const body = readReply(reply, rawSchema)
    const ids = (body[key] ?? []).map((item) => idSchema.safeParse(item).data)
    const items = (readReply(reply, itemsSchema)[key] ?? []).filter((_item, index) => {
      const id = ids[index]
      return id === undefined || !seenIds.has(id)
    })
    for (const id of ids) if (id !== undefined) seenIds.add(id)
    if (first || items.length > 0) yield { items, date: dateOf(reply) }
    first = false

    // Without a link only an empty page proves the end: the cloud may cap pages below our limit.
    const lastId = ids.at(-1)
    offset += ids.length
    if (style === 'link') cursor = linkedQuery(body, key)
    else if (lastId === undefined) cursor = undefined
    else cursor = style === 'offset' ? { offset } : { marker: lastId }

    const position = style === 'link' ? JSON.stringify(cursor?.marker ?? cursor) : lastId
    if (!cursor || position === undefined || seenCursors.has(position)) return
    seenCursors.add(position)
  }
}
