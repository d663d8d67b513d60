/** The arithmetic of a list of which only some windows are at hand. */
import { type ResourceList, type Row, WINDOW_ROWS } from '@sextant/resources'

export interface Rows {
  total: number
  complete: boolean
  /** By position in the whole list. */
  at: Map<number, Row>
  positions: Map<string, number>
}

/** The whole numbers from `start` up to, but without, `end`. */
export function between(start: number, end: number): number[] {
  return Array.from({ length: Math.max(0, end - start) }, (_, offset) => start + offset)
}

export const windowOf = (position: number) => Math.floor(position / WINDOW_ROWS)

/** Windows are read one by one, so a row that moved meanwhile can be in two. It keeps its first place. */
export function joinWindows(first: ResourceList, others: Map<number, ResourceList>): Rows {
  const { total, complete } = first
  const rows: Rows = { total, complete, at: new Map(), positions: new Map() }
  for (const [index, { items }] of [[0, first] as const, ...others]) {
    items.forEach((row, offset) => {
      const position = index * WINDOW_ROWS + offset
      if (position >= total || rows.positions.has(row.id)) return
      rows.at.set(position, row)
      rows.positions.set(row.id, position)
    })
  }
  return rows
}

/** By how many places the rows that were at these positions, on screen, have moved. */
export function shiftOf(before: Rows, after: Rows, onScreen: number[]): number {
  const shifts = onScreen.flatMap((position) => {
    const row = before.at.get(position)
    const now = row && after.positions.get(row.id)
    return now === undefined ? [] : now - position
  })
  // A row that moves alone was sorted elsewhere, and is not followed.
  const shared = shifts.find((shift, index) => shift === shifts[index + 1])
  if (shared !== undefined) return shared
  // Others stand in the place of them all: more came or went above than the windows at hand reach.
  const displaced = onScreen.every((position) => before.at.has(position) && after.at.has(position))
  return displaced && shifts.length === 0 && before.complete ? after.total - before.total : 0
}
