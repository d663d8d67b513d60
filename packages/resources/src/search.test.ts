import fc from 'fast-check'
import { expect, test } from 'vitest'

import { kinds } from './registry.ts'
import { filterOf, parseSearch } from './search.ts'

test('a filter finds exactly the value that it was written for, beside any other word', () => {
  const value = fc
    .string({ minLength: 1 })
    .filter((each) => !each.includes('"') || /^[^\s,"][^\s,]*$/.test(each))
  fc.assert(
    fc.property(value, (tag) => {
      expect(parseSearch(kinds.instance, `web ${filterOf('tag', tag)} db`).slice(1)).toMatchObject([
        { fields: ['allTags', 'tags'], values: [tag.toLowerCase()], negated: false },
        { fields: [], values: ['db'] },
      ])
    }),
    { seed: 8 },
  )
})

test('a comma lists choices, but not in a name', () => {
  const valuesOf = (q) => parseSearch(kinds.instance, q)[0].values
  expect(['tag:a,b', 'name:a,b'].map(valuesOf)).toEqual([['a,b', 'a', 'b'], ['a,b']])
})
