/** Search, sort and paging over rows in memory. */
import {
  fieldNames,
  fieldsCalled,
  type Kind,
  type ListQuery,
  parseSearch,
  type ResourceList,
  type Row,
  type Term,
} from '@sextant/resources'

import { invalid } from '../problem.ts'
import { firstAfter, leaves, type Place, placeSchema } from './order.ts'
import { type Entry, type Placed, type Rows, statusWords } from './rows.ts'

const DEFAULT_LIMIT = 100
const FACET_VALUES = 100

function passes({ fields, values, negated }: Term, { row, text }: Entry): boolean {
  if (fields.length === 0) return values.some((value) => text.includes(value))
  const holds = (field: string) =>
    (field === 'status' ? statusWords(row) : leaves(row[field])).some((leaf) =>
      values.includes(leaf.toLowerCase()),
    )
  return fields.some(holds) !== negated
}

function requireFields(kind: Kind, path: string, word: string): [string, ...string[]] {
  const [first, ...others] = fieldsCalled(kind, word)
  if (!first) throw invalid({ path, message: `Enter one of ${fieldNames(kind).join(', ')}.` })
  return [first, ...others]
}

function readCursor(cursor: string): Place {
  try {
    return placeSchema.parse(JSON.parse(Buffer.from(cursor, 'base64url').toString()))
  } catch {
    throw invalid({ path: 'cursor', message: 'Use the nextCursor of an earlier page.' })
  }
}

function countValues(found: Placed[], valuesOf: (row: Row) => Iterable<string>): Map<string, number> {
  const counts = new Map<string, number>()
  for (const { entry } of found)
    for (const value of valuesOf(entry.row)) counts.set(value, (counts.get(value) ?? 0) + 1)
  return counts
}

function facetOf(found: Placed[], fields: string[]) {
  return [...countValues(found, (row) => new Set(fields.flatMap((field) => leaves(row[field]))))]
    .sort(([a, many], [b, more]) => more - many || (a < b ? -1 : 1))
    .slice(0, FACET_VALUES)
    .map(([value, count]) => ({ value, count }))
}

/** All rows that match, in order. `terms` stands in for `q` where names have been turned into ids. */
export function findRows(
  rows: Rows,
  { q = '', id, sort }: ListQuery,
  terms = parseSearch(rows.kind, q),
): { found: Placed[]; direction: number } {
  const order = sort?.trim() || (rows.kind.sort ?? 'name')
  const direction = order.startsWith('-') ? -1 : 1
  const [field] = requireFields(rows.kind, 'sort', order.replace(/^-/, ''))
  const sorted = rows.inOrder(field, direction)
  const by = id !== undefined && rows.get(id) ? 'id' : 'name'
  const named = id === undefined ? sorted : sorted.filter(({ entry }) => entry.row[by] === id)
  const found = terms.reduce((rest, term) => rest.filter(({ entry }) => passes(term, entry)), named)
  return { found, direction }
}

export function queryRows(
  rows: Rows,
  query: ListQuery,
  terms?: Term[],
): Pick<ResourceList, 'items' | 'total' | 'nextCursor' | 'statuses' | 'facets'> {
  const { limit = DEFAULT_LIMIT, offset = 0, cursor, facets } = query
  const { found, direction } = findRows(rows, query, terms)
  const start = offset + (cursor ? firstAfter(found, readCursor(cursor), direction) : 0)
  const last = found.length > start + limit ? found[start + limit - 1] : undefined
  const counted = facets && [...new Set(facets.match(/[^,\s]+/g))]
  return {
    items: found.slice(start, start + limit).map(({ entry }) => entry.row),
    total: found.length,
    nextCursor: last ? Buffer.from(JSON.stringify(last.place)).toString('base64url') : null,
    statuses: Object.fromEntries(countValues(found, ({ status }) => (status === null ? [] : [status]))),
    facets: counted
      ? Object.fromEntries(
          counted.map((word) => [word, facetOf(found, requireFields(rows.kind, 'facets', word))]),
        )
      : undefined,
  }
}
