import fc from 'fast-check'
import { expect, test } from 'vitest'

import { parseDocument } from './template.ts'

test('scalars are read as Heat reads them', () => {
  const text = '\uFEFFday: 2021-04-16\r\nflag: yes\r\nn: y\r\nhash: 1e3\r\nhalf: 0.5\r\n'
  expect(parseDocument(text, 'Template')).toEqual({
    day: '2021-04-16',
    flag: true,
    n: 'y',
    hash: '1e3',
    half: 0.5,
  })
})

test('a document in JSON reads back as it was written', () => {
  const leaf = fc.oneof(fc.string(), fc.integer(), fc.boolean())
  const document = fc.dictionary(fc.stringMatching(/^[a-z]{1,8}$/), fc.oneof(leaf, fc.array(leaf)))
  fc.assert(
    fc.property(document, (value) => {
      expect(parseDocument(JSON.stringify(value), 'Template')).toEqual(value)
    }),
    { seed: 5 },
  )
})
