import { diffArrays } from 'diff'

export interface Line {
  side: 'kept' | 'added' | 'removed'
  text: string
  /** In the old text for a removed line, and otherwise in the new one. */
  number: number
}

export interface Stretch {
  /** Unchanged lines that are far from any change. */
  folded: boolean
  lines: Line[]
}

const CONTEXT = 3
/** The search is quadratic in this. Past it, the text counts as rewritten. */
const MOST_EDITS = 2000

export const linesOf = (text: string): string[] =>
  text === '' ? [] : text.replace(/\r?\n$/, '').split(/\r?\n/)

export function lineDiff(from: string, to: string): Stretch[] {
  const [before, after] = [linesOf(from), linesOf(to)]
  const runs = diffArrays(before, after, { maxEditLength: MOST_EDITS }) ?? [
    { value: before, added: false, removed: true },
    { value: after, added: true, removed: false },
  ]
  let [old, next] = [0, 0]
  return runs
    .flatMap(({ value, added, removed }, index): Stretch[] => {
      const side = added ? 'added' : removed ? 'removed' : 'kept'
      const first = (removed ? old : next) + 1
      const lines = value.map((text, offset): Line => ({ side, text, number: first + offset }))
      if (!added) old += lines.length
      if (!removed) next += lines.length
      const start = index === 0 ? 0 : CONTEXT
      const end = lines.length - (index === runs.length - 1 ? 0 : CONTEXT)
      // A fold takes a line itself.
      if (side !== 'kept' || end - start < 2) return [{ folded: false, lines }]
      return [
        { folded: false, lines: lines.slice(0, start) },
        { folded: true, lines: lines.slice(start, end) },
        { folded: false, lines: lines.slice(end) },
      ]
    })
    .filter(({ lines }) => lines.length > 0)
}
