import { kinds } from '@sextant/resources'
import fc from 'fast-check'
import { expect, test } from 'vitest'

import { queryRows } from './query.ts'

const rows = [
  {
    id: 'a',
    name: 'web-10',
    status: 'ACTIVE',
    ram: 512,
    allTags: ['prod'],
    addresses: [{ address: 'fd00::5', mac: 'fa:16:3e:00:00:01' }],
  },
  { id: 'b', name: 'web-2', status: 'SHUTOFF', ram: 4096, allTags: ['production'] },
  { id: 'c', name: 'Big DB', status: 'ERROR', ram: null },
]
const ids = (query) => queryRows(kinds.instance, rows, { sort: 'name', ...query }).items.map((row) => row.id)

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
])('searching for %s', (q, expected) => {
  expect(ids({ q })).toEqual(expected)
})

test('numbers in names sort by value, and blanks come last either way', () => {
  expect(ids({})).toEqual(['c', 'b', 'a'])
  expect(ids({ sort: 'ram' })).toEqual(['a', 'b', 'c'])
  expect(ids({ sort: '-ram' })).toEqual(['b', 'a', 'c'])
})

test('a bad sort or cursor is named', () => {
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
          const page = queryRows(
            kinds.instance,
            all.filter((row) => row !== seen[0]),
            { sort, limit, cursor },
          )
          seen.push(...page.items)
          cursor = page.nextCursor
        } while (cursor)
        expect(seen).toEqual(queryRows(kinds.instance, all, { sort }).items)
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
