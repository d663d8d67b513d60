/** The order of rows by one field. */
import type { Row } from '@sextant/resources'
import { z } from 'zod'

const collator = new Intl.Collator('en', { numeric: true })

/** Where a row stands in an order. A cursor holds one, so that rows coming and going do not shift the pages. */
export const placeSchema = z.tuple([z.union([z.string(), z.number(), z.null()]), z.string()])
export type Place = z.infer<typeof placeSchema>

export function leaves(value: unknown): string[] {
  if (typeof value === 'object' && value !== null) return Object.values(value).flatMap(leaves)
  return typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean'
    ? [String(value)]
    : []
}

export function placeOf(row: Row, field: string): Place {
  const value = row[field]
  return [typeof value === 'number' ? value : (leaves(value)[0]?.slice(0, 255) ?? null), row.id]
}

function compareValues(a: Place[0], b: Place[0], direction: number): number {
  if (a === b) return 0
  // Blanks come last in both directions.
  if (a === null || b === null) return a === null ? 1 : -1
  return (
    direction * (typeof a === 'number' && typeof b === 'number' ? a - b : collator.compare(`${a}`, `${b}`))
  )
}

export function comparePlaces(a: Place, b: Place, direction: number): number {
  return compareValues(a[0], b[0], direction) || (a[1] < b[1] ? -1 : Number(a[1] > b[1]))
}

/** The index of the first that stands after this place. */
export function firstAfter(sorted: { place: Place }[], place: Place, direction: number): number {
  let [low, high] = [0, sorted.length]
  while (low < high) {
    const middle = (low + high) >>> 1
    if (comparePlaces(sorted[middle]?.place ?? place, place, direction) > 0) high = middle
    else low = middle + 1
  }
  return low
}

/** Both are in order. Comparing text is slow, so only `added` is placed, each by a binary search. */
export function merge<T extends { place: Place }>(kept: T[], added: T[], direction: number): T[] {
  const merged: T[] = []
  let from = 0
  const takeUpTo = (end: number) => {
    for (const each of kept.slice(from, end)) merged.push(each)
    from = end
  }
  for (const each of added) {
    takeUpTo(firstAfter(kept, each.place, direction))
    merged.push(each)
  }
  takeUpTo(kept.length)
  return merged
}
