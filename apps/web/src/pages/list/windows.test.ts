import { type ResourceList, WINDOW_ROWS } from '@sextant/resources'
import { expect, test } from 'vitest'

import { lookupsFor } from './bulk/lookups.ts'
import { between, joinWindows, shiftOf } from './windows.ts'

const named = (prefix: string, amount: number) => between(0, amount).map((index) => `${prefix}${index}`)
const IDS = named('row', 1000)
const ON_SCREEN = between(520, 535)

function windowIn(ids: string[], index: number): ResourceList {
  const items = ids
    .slice(index * WINDOW_ROWS, (index + 1) * WINDOW_ROWS)
    .map((id) => ({ id, name: id, status: null }))
  return { items, total: ids.length, nextCursor: null, complete: true, asOf: '', statuses: {} }
}

const rowsOf = (ids: string[]) => joinWindows(windowIn(ids, 0), new Map([[10, windowIn(ids, 10)]]))

test.each([
  ['three come above', [...named('new', 3), ...IDS], 3],
  ['two go above', IDS.slice(2), -2],
  ['more come above than a window holds', [...named('new', 200), ...IDS], 200],
  ['some come below', [...IDS, ...named('new', 3)], 0],
  ['one comes among them', IDS.toSpliced(524, 0, 'new'), 0],
  ['the top one is sorted further down', IDS.toSpliced(540, 0, 'row520').toSpliced(520, 1), -1],
])('the rows on screen are followed when %s', (_, after, shift) => {
  expect(shiftOf(rowsOf(IDS), rowsOf(after), ON_SCREEN)).toBe(shift)
})

test('a row that is in two windows shows once', () => {
  const rows = joinWindows(windowIn(IDS, 0), new Map([[1, windowIn(['new', ...IDS], 1)]]))
  expect([...rows.at.values()].filter(({ id }) => id === 'row49')).toHaveLength(1)
})

test('a selection is looked up in few searches, none too long', () => {
  const ids = named('0'.repeat(34), 100)
  const lookups = lookupsFor([...ids, 'my key'], 'status:error')
  expect(lookups).toHaveLength(5)
  expect(lookups.at(-1)).toEqual({ q: 'status:error', id: 'my key' })
  expect(lookups.flatMap(({ q = '' }) => q.match(/\d{35,}/g) ?? [])).toEqual(ids)
  for (const { q = '' } of [...lookups, ...lookupsFor(ids, 'x'.repeat(990))])
    expect(q.length).toBeLessThanOrEqual(1000)
})
