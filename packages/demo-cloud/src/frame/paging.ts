import { fail } from './errors.ts'
import type { Visit } from './service.ts'
import type { Row } from './table.ts'

const MAX_PAGE = 1000

interface Paging<T> {
  /** Applied after the marker is found, so a marker works even if its row no longer matches. */
  where?: (row: T) => boolean
  markerOf?: (row: T) => string | undefined
  badMarker: (marker: string) => never
  defaultLimit?: number
  maxLimit?: number
}

export interface Page<T> {
  rows: T[]
  /** Set whenever the page is full, so the page it leads to may be empty. */
  next: URL | undefined
}

export function paginate<T extends Row>(visit: Pick<Visit, 'url'>, rows: T[], paging: Paging<T>): Page<T> {
  const { where = () => true, markerOf = (row) => row.id, maxLimit = MAX_PAGE } = paging
  const asked = visit.url.searchParams.get('limit') ?? ''
  if (!/^\d*$/.test(asked)) {
    fail(
      400,
      `Invalid input for query parameters limit. Value: ${asked}. '${asked}' does not match '^[0-9]*$'`,
    )
  }
  const limit = Math.min(Number(asked) || (paging.defaultLimit ?? maxLimit), maxLimit)

  const marker = visit.url.searchParams.get('marker')
  const start = marker ? rows.findIndex((row) => markerOf(row) === marker) + 1 : 0
  if (marker && start === 0) paging.badMarker(marker)

  const page: T[] = []
  for (const row of rows.slice(start)) {
    if (!where(row)) continue
    page.push(row)
    if (page.length === limit) {
      const next = new URL(visit.url)
      next.searchParams.set('marker', markerOf(row) ?? row.id)
      return { rows: page, next }
    }
  }
  return { rows: page, next: undefined }
}

/** The list body of Nova, Neutron and Cinder. */
export function linkedList<T>(collection: string, { rows, next }: Page<T>, view: (row: T) => unknown) {
  return {
    [collection]: rows.map(view),
    ...(next && { [`${collection}_links`]: [{ rel: 'next', href: next.href }] }),
  }
}

/** Later insertions win ties, so that the order is the same from page to page. */
export const newestFirst = <T extends { createdAt: number }>(rows: T[]): T[] =>
  rows.toReversed().sort((a, b) => b.createdAt - a.createdAt)

/** True if `key` is not in the query, or one of its values is `value`. */
export function matches(query: URLSearchParams, key: string, value: string | null | undefined): boolean {
  return !query.has(key) || query.getAll(key).some((wanted) => wanted === value)
}
