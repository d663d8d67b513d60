import fc from 'fast-check'
import { expect, test } from 'vitest'

import { boundsMeanwhile } from './bounds.ts'

const group = fc
  .tuple(fc.nat(5), fc.nat(3), fc.option(fc.nat(3), { nil: undefined }))
  .map(([min, over, room]) => ({
    min,
    count: min + over,
    max: room === undefined ? room : min + over + room || 1,
  }))

test('both counts lie within the bounds that hold meanwhile', () => {
  const property = fc.property(group, group, (old, next) => {
    const { min, max = Infinity } = boundsMeanwhile(old, next, old.count, next.count)
    expect(min).toBeLessThanOrEqual(Math.min(old.count, next.count))
    expect(max).toBeGreaterThanOrEqual(Math.max(old.count, next.count))
  })
  fc.assert(property, { seed: 4, numRuns: 300 })
})
