import fc from 'fast-check'
import { expect, test } from 'vitest'

import { readPythonDict } from './python-dict.ts'

test('the JSON of any map of strings reads back as that map', () => {
  const text = fc.oneof(fc.string(), fc.string({ unit: 'binary' }))
  fc.assert(
    fc.property(fc.dictionary(text, text), (map) => {
      expect(readPythonDict(JSON.stringify(map))).toEqual(map)
    }),
    { seed: 1 },
  )
})

test("Python's own spelling is read", () => {
  expect(readPythonDict("{ 'a': 'it\\'s', 'n': 1, 'on': True, }")).toEqual({ a: "it's", n: '1', on: 'True' })
})

test.each(['a=b', '{"a":true}', '{"a":"b" "c":"d"}', '{"a":{}}', ''])('%j is refused', (source) => {
  expect(readPythonDict(source)).toBeUndefined()
})
