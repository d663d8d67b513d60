import { SECRET } from '@sextant/resources'
import { expect, test } from 'vitest'

import { describeMasked, keyChanges } from './key-changes.ts'

test('tells changed, added and dropped keys from kept and masked ones', () => {
  const from = { size: 1, zones: ['a'], old: 'x', password: SECRET }
  const to = { size: 2, zones: ['a'], password: SECRET, constructor: SECRET }
  expect(keyChanges(from, to)).toEqual({
    changed: [
      { key: 'size', from: 1, to: 2 },
      { key: 'old', from: 'x', to: undefined },
      { key: 'constructor', from: undefined, to: SECRET },
    ],
    masked: ['password'],
    kept: 1,
  })
  expect(keyChanges(null, { size: 0 }).changed).toEqual([{ key: 'size', from: undefined, to: 0 }])
})

test('takes the server’s word for which masked values change', () => {
  const both = { a: SECRET, b: SECRET }
  expect(keyChanges(both, both, ['b'])).toMatchObject({ changed: [{ key: 'b' }], masked: [], kept: 1 })
})

test('says that a hidden value changes only when nothing else can be the change', () => {
  expect(describeMasked('hidden value', ['a', 'b'], true)).toBe('A hidden value changes: a or b.')
  expect(describeMasked('hidden value', ['a'], false)).toBe('Hidden, so not compared here: a.')
  expect(describeMasked('hidden value', [], true)).toBeUndefined()
})
