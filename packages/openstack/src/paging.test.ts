import { expect, test } from 'vitest'
import { z } from 'zod'

import { connectTo, failure, inTurn, serve, withVersions } from './test/mock.ts'

const schema = z.object({ id: z.string() }).transform((item) => item.id)
const IDS = ['a', 'b', 'c', 'd']
const rel = (href) => [
  { rel: 'previous', href: `${href}&marker=a` },
  { rel: 'next', href },
]

/** Serves at most two of `ids` at a time, with a link after every full page. */
function collection(key, links, ids = IDS, foreign = 'http://inner.invalid') {
  return withVersions('2.1', '2.90', ({ query }) => {
    const marker = query.get('marker')
    if (marker && !ids.includes(marker))
      return { status: 400, body: { badRequest: { message: 'No marker.' } } }
    const start = marker ? ids.indexOf(marker) + 1 : Number(query.get('offset'))
    const limit = Math.min(2, Number(query.get('limit') ?? 2))
    const page = ids.slice(start, start + limit)
    const next = page.length === limit && links(`${foreign}/x?limit=${limit}&marker=${page.at(-1)}`)
    return { body: { [key]: page.map((id) => ({ id })), ...next } }
  })
}

const novaLinks = (href) => ({ servers_links: rel(href) })

test.each([
  ['compute', 'servers', novaLinks],
  ['compute', 'server_groups', () => ({})],
  ['network', 'ports', (href) => ({ ports_links: rel(href) })],
  ['volume', 'volumes', (href) => ({ volumes_links: rel(href) })],
  ['image', 'images', (href) => ({ next: `/v2/images${new URL(href).search}` })],
  ['orchestration', 'stacks', (href) => ({ links: rel(href) })],
  ['orchestration', 'events', () => ({})],
  ['containerInfra', 'clusters', (href) => ({ next: href })],
  ['identity', 'projects', (href) => ({ links: { next: href } })],
])('%s %s are read to the end, with our filters, from our own host', async (service, key, links) => {
  const foreign = await serve(() => ({}))
  const { connection, seen } = await connectTo(collection(key, links, IDS, foreign.url))
  const query = { tag: ['x', 'y z'], hidden: false, unset: undefined }
  expect(await connection.service(service).list('/things', { key, schema, query, limit: 3 })).toEqual(IDS)
  expect(seen.at(-1).query.toString()).toContain('tag=x&tag=y+z&hidden=false&limit=3')
  expect(foreign.seen).toEqual([])
})

test('only the first page is small, and later ones are read on demand', async () => {
  const { connection, seen } = await connectTo(collection('servers', novaLinks))
  const pages = []
  for await (const page of connection
    .service('compute')
    .pages('/servers', { key: 'servers', schema, firstLimit: 1 })) {
    expect(page.date).toBeInstanceOf(Date)
    if (pages.push(page.items) === 2) break
  }
  expect(pages).toEqual([['a'], ['b', 'c']])
  expect(seen.filter((request) => request.path.endsWith('/servers'))).toHaveLength(2)
})

test('a deleted marker starts the list again without duplicates', async () => {
  const ids = [...IDS, 'e']
  const { connection } = await connectTo(collection('servers', novaLinks, ids))
  const found = []
  for await (const page of connection.service('compute').pages('/servers', { key: 'servers', schema })) {
    if (found.push(...page.items) === 2) ids.splice(1, 1)
  }
  expect(found).toEqual([...IDS, 'e'])
})

test('a marker that never works is an error in the end', async () => {
  const { neutron } = await connectTo(({ query }) =>
    query.has('marker')
      ? { status: 404 }
      : { body: { ports: [{ id: 'a' }], ports_links: rel('/x?marker=a') } },
  )
  expect((await failure(neutron.list('/ports', { key: 'ports', schema }))).code).toBe('notFound')
})

test.each(['servers', 'server_groups'])('%s end when the cloud repeats a page', async (key) => {
  const body = { [key]: [{ id: 'a' }], ...novaLinks('/x?marker=a') }
  const { connection } = await connectTo(withVersions('2.1', '2.90', () => ({ body })))
  expect(await connection.service('compute').list('/things', { key, schema })).toEqual(['a'])
})

test('a reply without the collection is an error, not an empty list', async () => {
  const { neutron } = await connectTo(inTurn({ body: {} }))
  expect((await failure(neutron.list('/ports', { key: 'ports', schema }))).code).toBe('badReply')
})
