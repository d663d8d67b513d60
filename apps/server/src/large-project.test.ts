import { afterAll, expect, test } from 'vitest'

import { eventually, startConsole } from './test/console.ts'
import { answer } from './test/fault-proxy.ts'

const app = await startConsole({ project: 'demo', instances: 1100 })
afterAll(() => app.close())

test('usage follows Nova’s pages, and counts deleted instances for as long as they lived', async () => {
  const { points, hours } = await app.send('/usage?period=30d')
  expect(app.proxy.count(/os-simple-tenant-usage/)).toBe(2)
  expect(points[0].instances).toBeGreaterThan(1050)
  expect(points.some(({ instances }, index) => instances < points[index - 1]?.instances)).toBe(true)
  expect(hours.instances / 720).toBeLessThan(1110)
  expect(await app.send('/usage?period=1y')).toMatchObject({ status: 422 })
})

test('many instances are adopted, compared and exported in a few calls, and read as they do singly', async () => {
  async function counted(work) {
    const before = app.proxy.seen.length
    const result = await work()
    expect(app.proxy.seen.length - before).toBeLessThan(40)
    return result
  }
  await eventually(async () => expect((await app.send('/resources/instance')).complete).toBe(true))
  const { items } = await app.send('/resources/instance?sort=-createdAt&limit=120')
  const adoption = await counted(() =>
    app.plan(...items.map(({ id }) => ({ action: 'adopt', kind: 'instance', id }))),
  )
  for (const { id, adopted } of adoption.changes.slice(0, 45)) {
    const { changes } = await app.plan({ action: 'adopt', kind: 'instance', id })
    expect(adopted).toEqual(changes[0].adopted)
  }
  await app.carryOut(adoption)
  expect(await counted(() => app.send('/drift'))).toEqual({ items: [], checked: 120 })
  expect(await counted(() => app.send('/export?format=opentofu'))).toContain(items[119].name)

  const [renamed, deleted, opened] = items.slice(-3)
  const { nova, neutron } = app.openstack
  await nova(`/servers/${renamed.id}`, { server: { name: 'theirs' } }, 'PUT')
  await nova(`/servers/${deleted.id}`, undefined, 'DELETE')
  const { ports } = await neutron(`/ports?device_id=${opened.id}`)
  await neutron(`/ports/${ports[0].id}`, { port: { security_groups: [] } }, 'PUT')
  const singly = await Promise.all(
    [renamed, deleted, opened].map(({ id }) => app.send(`/drift?kind=instance&id=${id}`)),
  )
  expect(singly.map((each) => each.items[0].state)).toEqual(['changed', 'missing', 'changed'])
  expect(new Set((await app.send('/drift')).items)).toEqual(new Set(singly.flatMap((each) => each.items)))

  app.proxy.inject(/GET .*servers\/detail$/, answer(404))
  expect(new Set((await app.send('/drift')).items.map(({ state }) => state))).toEqual(new Set(['unknown']))
})

test('while Nova cannot give details, as when Neutron is down, the page gets names and statuses', async () => {
  const { items, statuses } = await app.send('/resources/instance?limit=5')
  const { send } = await app.signIn('demo', 'demo')
  let isDown = true
  const fail = (call) => {
    if (!isDown) return call.relay()
    app.proxy.inject(/GET .*servers\/detail$/, fail)
    return answer(500)(call)
  }
  app.proxy.inject(/GET .*servers\/detail$/, fail)
  const read = () => send('/resources/instance?limit=5&recent=true')
  await eventually(async () =>
    expect(await read()).toMatchObject({
      items: items.map(({ id, name, status }) => ({ id, name, status })),
      statuses: { ACTIVE: statuses.ACTIVE },
      complete: false,
      stale: { detail: expect.stringContaining('Nova needs Neutron') },
    }),
  )
  expect(await send('/resources/instance')).toMatchObject({ code: 'cloudError' })
  isDown = false
  await eventually(async () => expect((await read()).items).toEqual(items))
})
