import { kinds } from '@sextant/resources'
import { afterEach, beforeEach, expect, test, vi } from 'vitest'

import { LiveList } from './live-list.ts'

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms))
const live = (id, name = id) => ({ id, name, status: 'ACTIVE', inputs: {}, outputs: {} })

/** A cloud that lists 25 at a time, each page in a second. */
function setUp(count, more = {}) {
  const cloud = {
    all: Array.from({ length: count }, (_, n) => live(`${n}`)),
    changed: [],
    gone: [],
    pages: 0,
  }
  const driver = {
    kind: kinds.instance,
    async *list() {
      for (let from = 0; from < cloud.all.length; from += 25) {
        await pause(1000)
        cloud.pages += 1
        yield { items: cloud.all.slice(from, from + 25), date: new Date() }
      }
    },
    async *changes() {
      yield { items: cloud.changed, gone: cloud.gone, date: new Date() }
    },
    count: async () => count,
    ...more,
  }
  const around = { context: async () => ({}), onChange: vi.fn(), amendment: vi.fn(), lackOfRoom: vi.fn() }
  return { cloud, around, list: new LiveList(driver, around) }
}

beforeEach(() => vi.useFakeTimers())
afterEach(() => vi.useRealTimers())

test('the page gets the first rows, a script a hundred, and changes show while the rest loads', async () => {
  const { cloud, list } = setUp(1000)
  const sizes = [true, false].map((recent) => list.ready(recent).then(() => list.rows.size))
  await vi.advanceTimersByTimeAsync(4500)
  expect(await Promise.all(sizes)).toEqual([25, 100])
  expect(list).toMatchObject({ complete: false, expected: 1000 })

  Object.assign(cloud, { changed: [live('0', 'renamed')], gone: ['1'] })
  await vi.advanceTimersByTimeAsync(3000)
  expect([list.rows.get('0').name, list.rows.get('1'), list.complete]).toEqual(['renamed', undefined, false])
  await vi.advanceTimersByTimeAsync(40_000)
  expect([list.rows.size, list.complete]).toEqual([999, true])
})

test('a long list is read whole again for a tenth of the time at most', async () => {
  const { cloud, list } = setUp(1000)
  list.watch()
  await vi.advanceTimersByTimeAsync(430_000)
  expect(cloud.pages).toBe(40)
  cloud.all.pop()
  await vi.advanceTimersByTimeAsync(60_000)
  expect([cloud.pages, list.rows.size]).toEqual([80, 999])
})

test('the rows on screen are read again, in turns if that takes many calls', async () => {
  const rechecks = (rows) =>
    rows.map(({ id }) => async () => [live(id, 'seen')])
  const { list } = setUp(100, { rechecks })
  list.watch(['1', '2', '3', '4', '5'])
  const seen = () => list.rows.all().filter(({ name }) => name === 'seen').length
  await vi.advanceTimersByTimeAsync(4500)
  expect(seen()).toBe(3)
  await vi.advanceTimersByTimeAsync(3000)
  expect(seen()).toBe(5)
})

test('the page is told of a hanging service, and then no longer waits for it', async () => {
  const { list, around } = setUp(0, {
    async *list() {
      await pause(60_000)
      yield { items: [live('0')] }
    },
  })
  const ask = () => list.ready(true).catch(({ message }) => message)
  for (const wait of [8100, 100]) {
    const answer = ask()
    await vi.advanceTimersByTimeAsync(wait)
    expect(await answer).toBe('Nova has not answered for 8 s.')
  }
  around.onChange.mockClear()
  await vi.advanceTimersByTimeAsync(60_000)
  expect([around.onChange.mock.calls.length > 0, list.late, list.complete]).toEqual([true, undefined, true])
})

test('a list that does not fit keeps what came, and is never given out as whole', async () => {
  const { cloud, list, around } = setUp(100)
  around.lackOfRoom.mockReturnValue(new Error('full'))
  list.watch()
  const whole = list.whole().catch(({ message }) => message)
  await vi.advanceTimersByTimeAsync(10_000)
  expect([await whole, list.rows.size, list.complete]).toEqual(['full', 25, false])

  cloud.gone = ['1']
  await vi.advanceTimersByTimeAsync(60_000)
  expect([cloud.pages, list.rows.size, list.error.message]).toEqual([2, 24, 'full'])
  around.lackOfRoom.mockReset()
  await vi.advanceTimersByTimeAsync(60_000)
  expect([list.complete, list.error]).toEqual([true, undefined])
})

test('the whole list waits for a slow refresh, where a page of it would not', async () => {
  const { cloud, list } = setUp(100, { changes: undefined })
  void list.ready()
  await vi.advanceTimersByTimeAsync(10_000)
  cloud.all.pop()
  const sizes = [list.ready(), list.whole()].map((wait) => wait.then(() => list.rows.size))
  await vi.advanceTimersByTimeAsync(5000)
  expect(await Promise.all(sizes)).toEqual([100, 99])
})

test('a row that cannot be read by itself does not keep the list stale', async () => {
  const fail = () => Promise.reject(new Error('broken'))
  const { list } = setUp(10, { find: fail, rechecks: () => [fail] })
  list.watch()
  await vi.advanceTimersByTimeAsync(10_000)
  expect(list.error).toBeUndefined()
  list.touch('1')
  await vi.advanceTimersByTimeAsync(10_000)
  expect(list.error.message).toBe('broken')
  await vi.advanceTimersByTimeAsync(120_000)
  expect(list.error).toBeUndefined()
})

test('a list overrules another only while it is watched and has seen our own changes', async () => {
  const { list } = setUp(10)
  void list.ready()
  await vi.advanceTimersByTimeAsync(2000)
  const seen = [list.isCurrent]
  for (const step of [() => list.watch(), () => list.touch(), () => vi.advanceTimersByTimeAsync(3000)]) {
    await Promise.resolve(step())
    seen.push(list.isCurrent)
  }
  expect(seen).toEqual([false, true, false, true])
})
