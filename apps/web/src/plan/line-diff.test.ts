import fc from 'fast-check'
import { expect, test } from 'vitest'

import { type Line, lineDiff } from './line-diff.ts'

const numbered = (length: number, prefix = 'line') => Array.from({ length }, (_, at) => `${prefix} ${at + 1}`)
const textOf = (lines: string[], end = '\n') => lines.map((line) => line + end).join('')

test('folds all but three lines around a change', () => {
  const before = numbered(20)
  const stretches = lineDiff(textOf(before), textOf(before.with(9, 'new')))
  expect(
    stretches.map(({ folded, lines }) => [folded, lines[0]?.side, lines[0]?.number, lines.length]),
  ).toEqual([
    [true, 'kept', 1, 6],
    [false, 'kept', 7, 3],
    [false, 'removed', 10, 1],
    [false, 'added', 10, 1],
    [false, 'kept', 11, 3],
    [true, 'kept', 14, 7],
  ])
})

test('shows a text with too many edits as rewritten', () => {
  const stretches = lineDiff(textOf(numbered(1100, 'old')), textOf(numbered(1100, 'new')))
  expect(stretches.map(({ lines }) => `${lines[0]?.side} ${lines.length}`)).toEqual([
    'removed 1100',
    'added 1100',
  ])
})

test('holds both texts whole, whatever their line ends, and folds no change', () => {
  const text = fc.array(fc.constantFrom('a', 'b', 'c', ''), { maxLength: 30 })
  const property = fc.property(text, text, (before, after) => {
    const stretches = lineDiff(textOf(before, '\r\n'), textOf(after))
    const without = (side: Line['side']) =>
      stretches.flatMap(({ lines }) => lines).filter((line) => line.side !== side)
    expect(without('added').map((line) => line.text)).toEqual(before)
    expect(without('removed').map((line) => [line.text, line.number])).toEqual(
      after.map((line, at) => [line, at + 1]),
    )
    expect(stretches.filter(({ folded, lines }) => folded && lines[0]?.side !== 'kept')).toEqual([])
  })
  fc.assert(property, { seed: 1 })
})
