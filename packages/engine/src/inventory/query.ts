/** Search, sort and paging over rows in memory. */
import { describeStatus, type Kind, type ListQuery, type ResourceList, type Row } from '@sextant/resources'
import { z } from 'zod'

import { invalid } from '../problem.ts'

const DEFAULT_LIMIT = 100
const TERM = /(?:(\w+):)?(?:"([^"]*)"|(\S+))/g

const collator = new Intl.Collator('en', { numeric: true })
const haystacks = new WeakMap<Row, string>()

function leaves(value: unknown): string[] {
  if (typeof value === 'object' && value !== null) return Object.values(value).flatMap(leaves)
  return typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean'
    ? [String(value)]
    : []
}

function fieldNames(kind: Kind): string[] {
  return ['id', 'name', 'status', ...[...kind.inputFields, ...kind.outputFields].map((each) => each.name)]
}

function statusWords({ status }: Row): string[] {
  return status === null ? [] : [status, describeStatus(status).label]
}

/** Times, sizes and flags are left out: nearly any digit would match them. */
function haystackOf(kind: Kind, row: Row): string {
  let haystack = haystacks.get(row)
  if (haystack === undefined) {
    const searched = [...kind.inputFields, ...kind.outputFields].filter(
      ({ format, shape, widget }) =>
        format !== 'time' &&
        format !== 'usage' &&
        widget !== 'publicKey' &&
        shape.type !== 'number' &&
        shape.type !== 'boolean',
    )
    haystack = [row.name, row.id, ...statusWords(row), ...searched.flatMap(({ name }) => leaves(row[name]))]
      .join('\n')
      .toLowerCase()
    haystacks.set(row, haystack)
  }
  return haystack
}

function matcher(kind: Kind, q: string): (row: Row) => boolean {
  const names = fieldNames(kind)
  const tests = [...q.toLowerCase().matchAll(TERM)].map(([whole, prefix, quoted, bare]) => {
    const field = names.find((name) => name.toLowerCase() === prefix)
    // What looks like a field but is none is text: IPv6 and MAC addresses have colons too.
    const value = prefix && !field ? whole : (quoted ?? bare ?? '')
    if (!field) return (row: Row) => haystackOf(kind, row).includes(value)
    return (row: Row) =>
      (field === 'status' ? statusWords(row) : leaves(row[field])).some(
        (leaf) => leaf.toLowerCase() === value,
      )
  })
  return (row) => tests.every((test) => test(row))
}

/** Where a row stands in an order. A cursor holds one, so that rows coming and going do not shift the pages. */
const placeSchema = z.tuple([z.union([z.string(), z.number(), z.null()]), z.string()])
type Place = z.infer<typeof placeSchema>

function placeOf(row: Row, field: string): Place {
  const value = row[field]
  return [typeof value === 'number' ? value : (leaves(value)[0]?.slice(0, 255) ?? null), row.id]
}

function comparePlaces([a, aId]: Place, [b, bId]: Place, direction: number): number {
  // Blanks come last in both directions.
  if (a === null || b === null)
    return Number(a === null) - Number(b === null) || (aId < bId ? -1 : Number(aId > bId))
  const order =
    typeof a === 'number' && typeof b === 'number' ? a - b : collator.compare(String(a), String(b))
  return direction * order || (aId < bId ? -1 : Number(aId > bId))
}

function readCursor(cursor: string): Place {
  try {
    return placeSchema.parse(JSON.parse(Buffer.from(cursor, 'base64url').toString()))
  } catch {
    throw invalid({ path: 'cursor', message: 'Use the nextCursor of an earlier page.' })
  }
}

export function queryRows(
  kind: Kind,
  all: Row[],
  query: ListQuery,
): Pick<ResourceList, 'items' | 'total' | 'nextCursor' | 'statuses'> {
  const { q = '', id, limit = DEFAULT_LIMIT, cursor } = query
  const sort = query.sort?.trim() || (kind.sort ?? 'name')
  const direction = sort.startsWith('-') ? -1 : 1
  const field = fieldNames(kind).find((name) => name.toLowerCase() === sort.replace(/^-/, '').toLowerCase())
  if (!field)
    throw invalid({ path: 'sort', message: `Enter one of ${[...new Set(fieldNames(kind))].join(', ')}.` })

  const byId = id === undefined ? all : all.filter((row) => row.id === id)
  const rows = (byId.length > 0 ? byId : all.filter((row) => row.name === id)).filter(matcher(kind, q))
  const statuses = new Map<string, number>()
  for (const { status } of rows) if (status !== null) statuses.set(status, (statuses.get(status) ?? 0) + 1)

  const after = cursor ? readCursor(cursor) : undefined
  const rest = rows
    .map((row) => ({ row, place: placeOf(row, field) }))
    .filter(({ place }) => !after || comparePlaces(place, after, direction) > 0)
    .toSorted((a, b) => comparePlaces(a.place, b.place, direction))
  const last = rest.length > limit ? rest[limit - 1] : undefined
  return {
    items: rest.slice(0, limit).map(({ row }) => row),
    total: rows.length,
    nextCursor: last ? Buffer.from(JSON.stringify(last.place)).toString('base64url') : null,
    statuses: Object.fromEntries(statuses),
  }
}
