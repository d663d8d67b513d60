import fc from 'fast-check'
import { expect, test } from 'vitest'

import { testCloud } from '../test/cloud.ts'
import { fail } from './errors.ts'
import { paginate } from './paging.ts'

const badMarker = (marker) => fail(400, `no ${marker}`)
const visit = (query) => ({ url: new URL(`http://cloud.example/things?${query}`) })
const rows = ['a', 'b', 'c', 'd'].map((id) => ({ id }))

test('following the links yields each matching row once, in order', () => {
  const row = fc.record({ id: fc.string({ minLength: 1 }), wanted: fc.boolean() })
  fc.assert(
    fc.property(
      fc.uniqueArray(row, { selector: ({ id }) => id }),
      fc.integer({ min: 1, max: 5 }),
      (all, limit) => {
        const seen = []
        for (let url = visit(`limit=${limit}`).url; url;) {
          const page = paginate({ url }, all, { where: ({ wanted }) => wanted, badMarker })
          expect(page.rows.length).toBeLessThanOrEqual(limit)
          seen.push(...page.rows)
          url = page.next
        }
        expect(seen).toEqual(all.filter(({ wanted }) => wanted))
      },
    ),
    { seed: 1 },
  )
})

test('a full last page still has a link', () => {
  expect(paginate(visit('limit=4&x=y'), rows, { badMarker }).next.search).toBe('?limit=4&x=y&marker=d')
})

test('a marker works after its row has stopped matching', () => {
  const page = paginate(visit('marker=b'), rows, { where: ({ id }) => id !== 'b', badMarker })
  expect(page.rows).toEqual(rows.slice(2))
})

test('an unknown marker and a bad limit are refused', () => {
  expect(() => paginate(visit('marker=z'), rows, { badMarker })).toThrow('no z')
  expect(() => paginate(visit('limit=-1'), rows, { badMarker })).toThrow('limit')
})

test('Nova stops at 1000 servers a page, newest first', async () => {
  const { nova } = await (await testCloud({ instances: 1200 })).signIn()
  const first = (await nova('GET /servers/detail?limit=5000')).body
  const second = (await nova(`GET /servers/detail${new URL(first.servers_links[0].href).search}`)).body
  expect([first.servers.length, second.servers.length, second.servers_links]).toEqual([1000, 200, undefined])
  const servers = [...first.servers, ...second.servers]
  expect(new Set(servers.map(({ id }) => id)).size).toBe(1200)
  const times = servers.map(({ created }) => created)
  expect(times).toEqual(times.toSorted((a, b) => b.localeCompare(a)))
})

test('each service links to the next page in its own way', async () => {
  const { nova, glance, neutron, magnum } = await (await testCloud()).signIn()
  expect((await nova('GET /os-keypairs?limit=1')).body.keypairs_links[0].href).toMatch(/marker=ci-deploy$/)
  expect((await nova('GET /os-keypairs?limit=1', undefined, '2.34')).body.keypairs).toHaveLength(3)
  expect((await glance('GET /images?limit=1')).body.next).toMatch(/^\/v2\/images\?limit=1&marker=/)
  expect((await neutron('GET /ports?limit=1')).body.ports_links[0].rel).toBe('next')
  expect((await magnum('GET /clusters?limit=1')).body.next).toMatch(/^http:.*\/v1\/clusters\?limit=1&marker=/)
})
