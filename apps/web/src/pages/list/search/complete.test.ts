import { kinds } from '@sextant/resources'
import fc from 'fast-check'
import { expect, test } from 'vitest'

import { complete, draftOf } from './complete.ts'
import { unknownField } from './words.ts'

test.each([
  ['web sta', 'status', 'web status:'],
  ['web ', 'zone', 'web zone:'],
  ['-zone:a', 'az-1', '-zone:az-1 '],
  ['status:error,sh', 'SHUTOFF', 'status:error,SHUTOFF '],
  ['name:"a b" tag:', 'two words', 'name:"a b" tag:"two words" '],
])('%s is completed with %s', (q, choice, completed) => {
  expect(complete(draftOf(kinds.instance, q), choice)).toBe(completed)
})

test('completing leaves the earlier terms as they were', () => {
  const search = fc
    .array(fc.constantFrom('tag:', 'web', ' ', '"', ',', '-', ':'))
    .map((parts) => parts.join(''))
  fc.assert(
    fc.property(search, (q) => complete(draftOf(kinds.instance, `zone:a ${q}`), 'x').startsWith('zone:a ')),
    { seed: 1 },
  )
})

test('a misspelled field is told from an address', () => {
  expect(unknownField(kinds.instance, 'web -stauts:error')).toBe('stauts')
  expect(unknownField(kinds.instance, 'zone:a fa:16:3e fd00::1 https://example.org "a:b"')).toBeUndefined()
})
