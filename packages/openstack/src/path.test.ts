import fc from 'fast-check'
import { expect, test } from 'vitest'

import { path } from './index.ts'

test.each(['', '.', '..', 'a/tags', '\ud800'])('%j names nothing', (id) => {
  expect(() => path`/servers/${id}`).toThrow(expect.objectContaining({ code: 'notFound' }))
})

test('any other value arrives as one segment', () => {
  const ids = fc.oneof(
    fc.string(),
    fc.string({ unit: 'grapheme' }),
    fc.constantFrom('%2e%2e', 'a?b#c', '..\\'),
  )
  fc.assert(
    fc.property(ids, (id) => {
      fc.pre(!id.includes('/') && !['', '.', '..'].includes(id))
      const { pathname } = new URL(path`/servers/${id}/action`, 'http://cloud.example')
      expect(pathname.split('/').map(decodeURIComponent)).toEqual(['', 'servers', id, 'action'])
    }),
    { seed: 1 },
  )
})
