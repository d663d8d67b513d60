import { afterAll, expect, test } from 'vitest'

import { startConsole } from './test/console.ts'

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
