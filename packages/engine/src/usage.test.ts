import fc from 'fast-check'
import { expect, test } from 'vitest'

import { toHistory } from './usage.ts'

const HOUR = 3_600_000
const END = Date.parse('2026-03-10T12:00:00Z')
const small = { instances: 1, vcpus: 2, ram: 512, disk: 10 }

test('a step is the average of what was held in it', () => {
  const { start, points, hours } = toHistory(
    [
      { ...small, from: 0, to: Infinity },
      { ...small, from: END - 3 * HOUR, to: END - HOUR / 2 },
    ],
    '7d',
    END,
  )
  expect(start).toBe('2026-03-03T12:00:00.000Z')
  expect(points.slice(-3).map(({ vcpus }) => vcpus)).toEqual([2, 3, 3.5])
  expect(points.at(-1).at).toBe('2026-03-10T10:00:00.000Z')
  expect(hours).toEqual({ instances: 170.5, vcpus: 341, ram: 87_296, disk: 1705 })
})

test('the steps add up to the part of each lifetime that lies in the period', () => {
  const moment = fc.integer({ min: END - 800 * HOUR, max: END + HOUR })
  const lifetime = fc.record({ from: moment, to: fc.oneof(moment, fc.constant(Infinity)) })
  const period = fc.constantFrom(['24h', 24], ['7d', 168], ['30d', 720])
  fc.assert(
    fc.property(fc.array(lifetime), period, (spans, [name, length]) => {
      const { points, hours, stepSeconds } = toHistory(
        spans.map((span) => ({ ...small, ...span })),
        name,
        END,
      )
      const held = spans.map(({ from, to }) => Math.min(to, END) - Math.max(from, END - length * HOUR))
      const expected = held.reduce((sum, ms) => sum + Math.max(ms, 0) / HOUR, 0)
      expect(points.length * stepSeconds).toBe(length * 3600)
      expect(hours.instances).toBeCloseTo(expected, 2)
      expect(points.reduce((sum, { ram }) => sum + (ram / 512) * (stepSeconds / 3600), 0)).toBeCloseTo(
        expected,
        2,
      )
    }),
    { seed: 8 },
  )
})
