import fc from 'fast-check'
import { expect, test } from 'vitest'

import { safeFileName } from './files.ts'

test('a file name keeps what it can of the resource’s', () => {
  expect(safeFileName('../my key$(id)', 'key')).toBe('my-key-id')
  expect(safeFileName('..', 'key')).toBe('key')
})

test('a file name is never hidden, an option, a path or shell syntax', () => {
  const property = fc.property(fc.string({ unit: 'binary', maxLength: 300 }), (name) => {
    expect(safeFileName(name, 'key')).toMatch(/^\w[\w.-]{0,99}$/)
  })
  fc.assert(property, { seed: 1 })
})
