import { kinds } from '@sextant/resources'
import fc from 'fast-check'
import { expect, test } from 'vitest'

import { queryRows } from './query.ts'
import { Rows } from './rows.ts'

function tableOf(all) {
  const table = new Rows(kinds.instance)
  for (const row of all) table.put(row)
  return table
}

const rows = [
  {
    id: 'a',
    name: 'web-10',
    status: 'ACTIVE',
    ram: 512,
    availabilityZone: 'az-1',
    allTags: ['prod'],
    addresses: [{ address: 'fd00::5', mac: 'fa:16:3e:00:00:01' }],
  },
  { id: 'b', name: 'web-2', status: 'SHUTOFF', ram: 4096, availabilityZone: 'az-2', allTags: ['production'] },
  { id: 'c', name: 'Big DB', status: 'ERROR', ram: null },
]
const ids = (query) => queryRows(tableOf(rows), { sort: 'name', ...query }).items.map((row) => row.id)

test.each([
  ['WEB', ['b', 'a']],
  ['web stopped', ['b']],
  ['status:error', ['c']],
  ['status:Stopped', ['b']],
  ['allTags:prod', ['a']],
  ['name:"big db"', ['c']],
  ['fa:16:3e', ['a']],
  ['fd00::5', ['a']],
  ['.*', []],
  ['ZONE:AZ-1 tag:prod', ['a']],
  ['zone:az-1,az-2', ['b', 'a']],
  ['zone:"az-1,az-2"', []],
  ['-tag:prod', ['c', 'b']],
  ['-10', ['a']],
  ['ip:fd00::5', ['a']],
  ['mac:FA:16:3E:00:00:01', ['a']],
  ['constructor:x', []],
])('searching for %s', (q, expected) => {
  expect(ids({ q })).toEqual(expected)
})

test('numbers in names sort by value, and blanks come last either way', () => {
  expect(ids({})).toEqual(['c', 'b', 'a'])
  expect(ids({ sort: 'ram' })).toEqual(['a', 'b', 'c'])
  expect(ids({ sort: '-ram' })).toEqual(['b', 'a', 'c'])
})

test('an offset skips rows, and facets count all that match', () => {
  const page = queryRows(tableOf(rows), { q: 'web', sort: 'name', offset: 1, facets: 'zone, status' })
  expect(page.items.map((row) => row.id)).toEqual(['a'])
  expect(page.facets.zone).toEqual([
    { value: 'az-1', count: 1 },
    { value: 'az-2', count: 1 },
  ])
  expect(page.facets.status.map(({ value }) => value)).toEqual(['ACTIVE', 'SHUTOFF'])
})

test('an order that is mended as rows change equals one that is sorted afresh', () => {
  const edit = fc.record({
    id: fc.constantFrom('a', 'b', 'c', 'd', 'e', 'f'),
    name: fc.constantFrom('x1', 'X1', 'x10', 'x2', 'é', null, 'gone'),
    sort: fc.constantFrom('name', '-name', undefined),
  })
  fc.assert(
    fc.property(fc.array(edit, { size: 'medium' }), (edits) => {
      const table = tableOf([])
      for (const { id, name, sort } of edits) {
        if (name === 'gone') table.delete(id)
        else table.put({ id, name, status: null })
        if (sort) expect(queryRows(table, { sort })).toEqual(queryRows(tableOf(table.all()), { sort }))
      }
      expect(table.bytes).toBe(tableOf(table.all()).bytes)
    }),
    { seed: 8, numRuns: 30 },
  )
})

test('a bad sort, facet or cursor is named', () => {
  expect(() => ids({ facets: 'colour' })).toThrow(/^facets: Enter one of id, name/)
  expect(() => ids({ sort: 'colour' })).toThrow(/^sort: Enter one of id, name/)
  expect(() => ids({ cursor: 'nonsense' })).toThrow(/^cursor:/)
})

test('paging gives each row once, even as the rows already seen are deleted', () => {
  fc.assert(
    fc.property(
      fc.array(fc.constantFrom('a', 'A', 'b1', 'b01', '')),
      fc.integer({ min: 1, max: 4 }),
      fc.constantFrom('name', '-name'),
      (names, limit, sort) => {
        const all = names.map((name, index) => ({ id: `id${index}`, name, status: null }))
        const seen = []
        let cursor
        do {
          const page = queryRows(tableOf(all.filter((row) => row !== seen[0])), { sort, limit, cursor })
          seen.push(...page.items)
          cursor = page.nextCursor
        } while (cursor)
        expect(seen).toEqual(queryRows(tableOf(all), { sort }).items)
      },
    ),
    { seed: 7 },
  )
})

test('any text is a valid search', () => {
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom('"', ':', ' ', 'name', '\\', '(', 'é') }), (q) => {
      expect(['a', 'b', 'c']).toEqual(expect.arrayContaining(ids({ q })))
    }),
    { seed: 7 },
  )
})
