import { expect, test } from 'vitest'

import { linesOf } from './log-lines.ts'

test('a log loses its terminal codes and keeps its text', () => {
  const log = '[\u001B[0;32m  OK  \u001B[0m] Started\r\r\n\n<b>a\tb</b>\u0007\n'
  expect(linesOf(log)).toEqual(['[  OK  ] Started', '', '<b>a\tb</b>'])
  expect(linesOf('')).toEqual([])
})
