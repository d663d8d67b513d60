import { OpenStackError } from '@sextant/openstack'
import { afterEach, beforeEach, expect, test, vi } from 'vitest'

import { Inventory } from './inventory.ts'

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
  inventory.subscribe(one.viewer, ['availabilityZone'], vi.fn())
  const stops = Array.from({ length: 10 }, () =>
    inventory.subscribe(ten.viewer, ['availabilityZone'], vi.fn()),
  )
  await vi.advanceTimersByTimeAsync(60_000)
  expect([one.cloud.calls, ten.cloud.calls]).toEqual([5, 5])
  for (const stop of stops) stop()
  await vi.advanceTimersByTimeAsync(60_000)
  expect([one.cloud.calls, ten.cloud.calls]).toEqual([9, 5])
})

test('a change is pushed, and a poll that finds none is silent', async () => {
  const { cloud, viewer } = login('a', [zone('az-1')])
  await inventory.list(viewer, 'availabilityZone', {})
  const listener = vi.fn()
  inventory.subscribe(viewer, ['availabilityZone'], listener)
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
