import { expect, test } from 'vitest'

import { checkValue, sameValue } from './parameter-values.ts'
import { formOf } from './parameters.ts'

const declared = (type, ...constraints) => formOf({ parameters: { p: { type, constraints } } }).parameters[0]

test.each([
  ['number', [], ' 5 ', 'five', 'Enter a number.'],
  ['boolean', [], 'On', 'maybe', 'Enter true or false.'],
  ['json', [], '{"a":1}', '{a}', 'Enter valid JSON.'],
  ['string', [{ length: { min: 2 } }], 'ab', '🚀', 'Use at least 2 characters.'],
  ['comma_delimited_list', [{ length: { max: 2 } }], ['a', 'b'], 'a,b,c', 'Give at most 2 items.'],
  ['number', [{ range: { min: 0, max: 9 } }], 0, '-1', 'Enter 0 to 9.'],
  ['number', [{ modulo: { step: 2, offset: 1 } }], -3, 4, 'Enter 1 plus a multiple of 2.'],
  ['number', [{ allowed_values: [1, 2] }], '2', 3, 'Enter one of 1, 2.'],
  ['comma_delimited_list', [{ allowed_values: ['a', 1] }], 'a,1', 'a,b', 'Enter one of a, 1.'],
  ['string', [{ allowed_pattern: 'a|b', description: 'One letter.' }], 'b', 'ab', 'One letter.'],
])('a %s with %j takes %j and refuses %j', (type, constraints, good, bad, message) => {
  expect(checkValue(declared(type, ...constraints), good)).toBeUndefined()
  expect(checkValue(declared(type, ...constraints), bad)).toBe(message)
})

test('a pattern in Python’s own spelling is left to Heat', () => {
  expect(checkValue(declared('string', { allowed_pattern: '\\A(?P<x>a)\\Z' }), 'a')).toBeUndefined()
})

test.each([
  ['number', '5.0', 5],
  ['boolean', 'True', 'yes'],
  ['comma_delimited_list', 'a,1', ['a', 1]],
  ['json', '{"a": 1, "b": 2}', { b: 2, a: 1 }],
])('as a %s, Heat’s %s is %j', (type, reported, given) => {
  expect(sameValue(declared(type), reported, given)).toBe(true)
  expect(sameValue(declared(type), reported, '0')).toBe(false)
})

test('CloudFormation’s words give the same form', () => {
  const Parameters = {
    Key: { Type: 'String', NoEcho: 'true', MinLength: '8', ConstraintDescription: 'Longer.' },
  }
  expect(formOf({ Parameters }).parameters).toMatchObject([
    { name: 'Key', hidden: true, constraints: [{ rule: 'length', min: 8, message: 'Longer.' }] },
  ])
})
