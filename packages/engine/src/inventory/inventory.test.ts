import { OpenStackError } from '@sextant/openstack'
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest'

import { Inventory } from './inventory.ts'
import { strain } from './strain.ts'

const scope = { cloud: 'c', projectId: 'p', region: 'r' }
const zone = (zoneName) => ({ zoneName, zoneState: { available: true } })

/** A login whose Nova answers with `zones`, or fails if that is an error. */
function login(loginId, zones) {
  const cloud = { zones, calls: 0 }
  const get = async () => {
    cloud.calls += 1
    if (cloud.zones instanceof Error) throw cloud.zones
    return { availabilityZoneInfo: cloud.zones }
  }
  return {
    cloud,
    viewer: {
      loginId,
      userId: loginId,
      scope,
      context: async () => ({ scope, connection: { service: () => ({ get }) } }),
    },
  }
}

let inventory
beforeEach(() => {
  vi.useFakeTimers()
  inventory = new Inventory({ info: vi.fn(), error: vi.fn() })
})
afterEach(() => vi.useRealTimers())

test('ten tabs share one poller, which stops with the last of them', async () => {
  const [one, ten] = [login('one', []), login('ten', [])]
  inventory.subscribe(one.viewer, [{ kind: 'availabilityZone' }], vi.fn())
  const stops = Array.from({ length: 10 }, () =>
    inventory.subscribe(ten.viewer, [{ kind: 'availabilityZone' }], vi.fn()),
  )
  await vi.advanceTimersByTimeAsync(60_000)
  expect([one.cloud.calls, ten.cloud.calls]).toEqual([21, 21])
  for (const stop of stops) stop()
  await vi.advanceTimersByTimeAsync(60_000)
  expect([one.cloud.calls, ten.cloud.calls]).toEqual([41, 21])
})

test('a change is pushed, and a poll that finds none is silent', async () => {
  const { cloud, viewer } = login('a', [zone('az-1')])
  await inventory.list(viewer, 'availabilityZone', {})
  const listener = vi.fn()
  inventory.subscribe(viewer, [{ kind: 'availabilityZone' }], listener)
  await vi.advanceTimersByTimeAsync(30_000)
  expect(listener).not.toHaveBeenCalled()
  cloud.zones = []
  await vi.advanceTimersByTimeAsync(15_000)
  expect(listener.mock.calls).toEqual([[{ type: 'list', kind: 'availabilityZone' }]])
})

test('when the service is down, the last rows stay with their age and the cause', async () => {
  const { cloud, viewer } = login('a', [zone('az-1')])
  const before = await inventory.list(viewer, 'availabilityZone', {})
  cloud.zones = new OpenStackError('Nova refused the connection.', {
    code: 'unreachable',
    service: 'compute',
  })
  await vi.advanceTimersByTimeAsync(5000)
  expect(await inventory.list(viewer, 'availabilityZone', {})).toMatchObject({
    items: [{ name: 'az-1' }],
    asOf: before.asOf,
    stale: { code: 'cloudUnreachable', detail: 'Nova refused the connection.' },
  })
  await expect(inventory.list(login('b', cloud.zones).viewer, 'availabilityZone', {})).rejects.toThrow(
    'Nova refused',
  )
})

test('past its cap it drops the least recently used list, but none that is watched', async () => {
  inventory = new Inventory({ info: vi.fn(), error: vi.fn() }, 1)
  const zones = Array.from({ length: 600 }, (_, index) => zone(`az-${index}`))
  const logins = ['watched', 'old', 'new'].map((id) => login(id, zones))
  inventory.subscribe(logins[0].viewer, [{ kind: 'availabilityZone' }], vi.fn())
  for (const { viewer } of logins) {
    await inventory.list(viewer, 'availabilityZone', {})
    await vi.advanceTimersByTimeAsync(10)
  }
  expect(inventory.evict()).toBe(true)
  const kept = logins.map(({ viewer }) => inventory.peek(viewer, 'availabilityZone', 'az-0')?.name)
  expect(kept).toEqual(['az-0', undefined, 'az-0'])
})

test('fifty tabs share one read, hear when its answer changes, and share nothing with another login', async () => {
  const { viewer } = login('a', [])
  const reading = { key: 'quota', everyMs: 4000, read: vi.fn(async () => 'old') }
  const tabs = Array.from({ length: 50 }, () => vi.fn())
  const ask = () => Promise.all(tabs.map(() => inventory.share(viewer, reading)))
  await ask()
  for (const tab of tabs) inventory.subscribe(viewer, [reading], tab)
  await vi.advanceTimersByTimeAsync(8000)
  expect(tabs[0]).not.toHaveBeenCalled()

  reading.read.mockResolvedValue('new')
  await vi.advanceTimersByTimeAsync(4000)
  expect(tabs[49].mock.calls).toEqual([[{ type: 'read', key: 'quota' }]])
  expect(new Set(await ask())).toEqual(new Set(['new']))
  expect(reading.read).toHaveBeenCalledTimes(4)

  reading.read.mockResolvedValue('newest')
  expect(await inventory.share(login('b', []).viewer, reading)).toBe('newest')
  expect(await inventory.share(viewer, reading, true)).toBe('newest')
})

test('a login that watches too much is refused, and nothing of it is read', async () => {
  const read = vi.fn(async () => 'answer')
  const readings = Array.from({ length: 501 }, (_, key) => ({ key: `${key}`, everyMs: 3000, read }))
  expect(() => inventory.subscribe(login('a', []).viewer, readings, vi.fn())).toThrow('may watch 500')
  await vi.advanceTimersByTimeAsync(10_000)
  expect(read).not.toHaveBeenCalled()
})

test('while the process is busy, polls give way, but not for ever', async () => {
  const { cloud, viewer } = login('a', [])
  strain.isHigh = true
  onTestFinished(() => void (strain.isHigh = false))
  inventory.subscribe(viewer, [{ kind: 'availabilityZone' }], vi.fn())
  await vi.advanceTimersByTimeAsync(15_000)
  expect(cloud.calls).toBe(0)
  await vi.advanceTimersByTimeAsync(3100)
  expect(cloud.calls).toBe(1)
})
