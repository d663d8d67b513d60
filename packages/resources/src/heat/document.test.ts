import fc from 'fast-check'
import { describe, expect, test } from 'vitest'

import { describeFlaw, isParsed, parse, write } from './document.ts'

const valueOf = (text) => parse(`v: ${text}`).value.v
const flawOf = (text) => describeFlaw(parse(text, 'a.yaml')[0])

test.each([
  ['2021-04-16', '2021-04-16'],
  ['2001-12-14 21:59:43', '2001-12-14 21:59:43'],
  ['yes', true],
  ['Off', false],
  ['y', 'y'],
  ['N', 'N'],
  ['0644', 420],
  ['089', '089'],
  ['1_000', 1000],
  ['1e3', '1e3'],
  ['1.5e+3', 1500],
  ['.', '.'],
  ['22:22', 1342],
  ['00:11', '00:11'],
  ['10.0.0.1', '10.0.0.1'],
  ['~', null],
])('%s reads as Heat reads it', (text, value) => {
  expect(valueOf(text)).toEqual(value)
})

test('merge keys work, and the last of two equal keys wins', () => {
  expect(parse('a: &a { x: 1 }\nb: { <<: *a, z: 1, z: 2 }').value.b).toEqual({ x: 1, z: 2 })
})

test('a byte order mark, CRLF and tabs in JSON change nothing', () => {
  expect(parse('\uFEFFa: |\r\n  one\r\n  two\r\n').value).toEqual({ a: 'one\ntwo\n' })
  expect(parse('\uFEFF{\r\n\t"a": 1e3\r\n}').value).toEqual({ a: 1000 })
})

describe('a refusal names the cause', () => {
  const bomb = Array.from({ length: 30 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}, *a${n}]`)
  test.each([
    ['a: 1\nb:\n\tc: 2', 'a.yaml, line 3: Tabs'],
    ['a: 1\nb: *c', 'a.yaml, line 2: No anchor &c'],
    ['a: 1\nb: !Ref c', 'a.yaml, line 2: Unresolved tag'],
    ['a: 1\n---\nb: 2', 'line 2: Heat reads one document'],
    ['- a', 'not a map'],
    [['a0: &a0 x', ...bomb].join('\n'), 'more than 100,000 values'],
    ['a: &a [*a]', 'more than 100,000 values'],
    [`a: ${'['.repeat(70)}${']'.repeat(70)}`, 'more than 64 deep'],
    [`a: ${'['.repeat(50_000)}`, 'more than 64 deep'],
    [`a: &a ${'x'.repeat(200_000)}\nb: [${'*a,'.repeat(50)}]`, 'more than 100,000 values'],
    [`a: &a x\nb: [${'*a,'.repeat(1001)}]`, 'more than 1,000 aliases'],
    [`a: ${'x'.repeat(600 * 1024)}`, 'the limit is 512 KiB'],
  ])('case %#', (text, words) => {
    expect(flawOf(text)).toContain(words)
  })
})

test('whatever is written reads back as it was', () => {
  const tricky = fc.constantFrom(
    'yes',
    'n',
    '2020-01-02',
    '1e3',
    '010',
    '22:22',
    '=',
    '<<',
    'a: b',
    '# c',
    ' x\n',
  )
  const { map } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      tricky,
      fc.string(),
      fc.integer(),
      fc.boolean(),
      fc.constant(null),
      fc.array(tie('value'), { maxLength: 3 }),
      tie('map'),
    ),
    map: fc.dictionary(fc.stringMatching(/^[a-z0-9]{1,3}$/), tie('value'), {
      maxKeys: 4,
      noNullPrototype: true,
    }),
  }))
  fc.assert(
    fc.property(map, (value) => {
      expect(parse(write(value)).value).toEqual(value)
    }),
    { seed: 5, numRuns: 200 },
  )
})

test('any text gives a value or a flaw, and never throws', () => {
  const text = fc.array(fc.constantFrom(...'a:- \n[]{}&*!|>"\'#,?%\t1'.split(''), '<<', '---'), {
    maxLength: 25,
  })
  const property = fc.property(text, (parts) => {
    const result = parse(parts.join(''))
    expect(isParsed(result) || result.length > 0).toBe(true)
  })
  fc.assert(property, { seed: 5, numRuns: 500 })
})
