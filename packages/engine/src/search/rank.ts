/** How well a row answers what was typed, and why. */
import {
  canonicalIp,
  fieldsCalled,
  type Hit,
  isObject,
  type Kind,
  parseSearch,
  type Row,
} from '@sextant/resources'

import { splitPair } from '../drivers/wire.ts'

const MAC = /^(?:[\da-f]{2}(?:-[\da-f]{2}){2,5}|[\da-f]{4}(?:\.?[\da-f]{4}){2})$/i
const BARE_ID = /^([\da-f]{8})([\da-f]{4})([\da-f]{4})([\da-f]{4})([\da-f]{12})$/i

function respellValue(typed: string): string {
  // An attachment's id leads to what is attached.
  const value = splitPair(typed)?.[1] ?? typed
  if (MAC.test(value)) return value.replaceAll(/[-.]/g, '').replaceAll(/..(?!$)/g, '$&:')
  return canonicalIp(value).replace(BARE_ID, '$1-$2-$3-$4-$5')
}

/** The text with its ids and addresses written as OpenStack writes them. */
export function respell(q: string): string {
  return q.replaceAll(
    /(-?(?:id|ip|mac):)?(\S+)/gi,
    (_, field: string | undefined, value: string) => (field ?? '') + respellValue(value),
  )
}

const [EXACT, EXACT_TAG, PREFIX, PART, ELSEWHERE] = [0, 1, 2, 3, 4]
/** Two hexadecimal digits, such as "db", are in countless ids and MAC addresses. */
const SHORTEST_HEX = 5
/** Reading every field is slow, so only this many rows are read to fill what room is left. */
const READ_IN_FULL = 200

/** Where to look in a row. */
interface Place {
  label?: string
  valuesOf(row: Row): string[]
  /** The rank of a whole match. Without one, the place does not identify a row. */
  whole?: number
  holds?: 'ids' | 'macs'
}

function textsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value]
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(textsIn) : []
}

function aliasPlace(kind: Kind, alias: string, key: string) {
  const fields = fieldsCalled(kind, alias)
  return (row: Row) =>
    fields
      .flatMap((name) => row[name])
      .map((each) => (isObject(each) ? each[key] : each))
      .filter((each) => typeof each === 'string')
}

function placesOf(kind: Kind): { identifying: Place[]; others: Place[] } {
  const macs = fieldsCalled(kind, 'mac')
  return {
    identifying: [
      { valuesOf: (row) => [row.name], whole: EXACT },
      { label: 'ID', valuesOf: (row) => [row.id], whole: EXACT, holds: 'ids' },
      { label: 'IP', valuesOf: aliasPlace(kind, 'ip', 'address'), whole: EXACT },
      { label: 'MAC', valuesOf: aliasPlace(kind, 'mac', 'mac'), whole: EXACT, holds: 'macs' },
      { label: 'Tag', valuesOf: aliasPlace(kind, 'tag', 'name'), whole: EXACT_TAG },
    ],
    others: [{ name: 'status', label: 'Status', ref: undefined }, ...kind.outputFields, ...kind.inputFields]
      .filter(({ name }) => !macs.includes(name))
      .map(({ name, label, ref }) => ({
        label,
        valuesOf: (row) => textsIn(row[name]),
        holds: ref && 'ids',
      })),
  }
}

interface Match {
  rank: number
  place?: Place
  value: string
}

const isName = ({ place }: Match) => Number(!place?.label)
const byRank = (a: Match, b: Match) =>
  a.rank - b.rank || isName(b) - isName(a) || a.value.length - b.value.length

function bestMatch(places: Place[], row: Row, text: string): Match | undefined {
  let best: Match | undefined
  for (const place of places) {
    for (const value of place.valuesOf(row)) {
      const at = value.toLowerCase().indexOf(text)
      const isWhole = value.length === text.length
      if (at < 0 || (place.holds && !isWhole && text.length < SHORTEST_HEX)) continue
      const partly = at === 0 ? PREFIX : PART
      const match = {
        rank: place.whole === undefined ? ELSEWHERE : isWhole ? place.whole : partly,
        place,
        value,
      }
      if (!best || byRank(match, best) < 0) best = match
    }
    if (best?.rank === EXACT) break
  }
  return best
}

export interface Ranked {
  rank: number
  hit: Hit
}

/** The best of the rows that a list found for `q`. Those that tie keep their order. */
export function rankRows(kind: Kind, rows: Row[], q: string, limit: number): Ranked[] {
  const { identifying, others } = placesOf(kind)
  const terms = parseSearch(kind, q).filter(({ negated }) => !negated)
  const words = terms.flatMap(({ fields, values }) => (fields.length === 0 ? values : []))
  const phrase = words.join(' ')
  const filtered = terms.flatMap(({ values }) => values)

  function matchOf(row: Row): Match | undefined {
    if (words.length === 0) {
      const whole = filtered
        .map((value) => bestMatch(identifying, row, value))
        .find((match) => match && match.rank <= EXACT_TAG)
      return whole ?? { rank: PART, value: '' }
    }
    const match = bestMatch(identifying, row, phrase)
    if (match || words.length === 1) return match
    const each = words.flatMap((word) => bestMatch(identifying, row, word) ?? [])
    return each[0] && { ...(each.find(({ place }) => place?.label) ?? each[0]), rank: PART }
  }

  const best: (Match & { row: Row })[] = []
  function offer(row: Row, match: Match) {
    const at = best.findLastIndex((other) => byRank(other, match) <= 0) + 1
    if (at >= limit) return
    best.splice(at, 0, { ...match, row })
    best.splice(limit)
  }
  const rest = rows.filter((row) => {
    const match = matchOf(row)
    if (match) offer(row, match)
    return !match
  })
  for (const row of rest.slice(0, READ_IN_FULL)) {
    if (best.length === limit) break
    const match = words.map((word) => bestMatch(others, row, word)).find(Boolean)
    if (match) offer(row, match)
  }

  return best.map(({ rank, row, place, value }) => ({
    rank,
    hit: {
      kind: kind.name,
      row,
      exact: rank <= EXACT_TAG,
      match: place?.label
        ? { label: place.label, value: place.holds === 'ids' ? undefined : value }
        : undefined,
    },
  }))
}
