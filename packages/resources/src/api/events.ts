/** The event streams: what a page asks to have kept fresh, and what it is told. */
import { z } from 'zod'

import type { Operation } from './operations.ts'

/** A POST with a `WatchRequest`, answered with server-sent `PageEvent`s. One serves all tabs of a browser. */
export const PAGE_EVENTS_PATH = '/events'

/** How many rows of one list a page may have looked at closely. */
export const MOST_SHOWN = 100

const text = z.string().max(1000)
/** What could stand in an address. */
const part = text.regex(/^[^\p{Cc}\p{Cs}]*$/u, 'Leave out control characters.')
const scope = z.object({ cloud: part, projectId: part, region: part })

/** With neither `list` nor `read`, it follows the scope's operations, as all others do too. */
const watchSchema = z.object({
  scope,
  list: z
    .object({ kind: text, q: text.optional(), shown: z.array(text).max(MOST_SHOWN).optional() })
    .optional(),
  /** A route that has `everyMs`. */
  read: z.object({ name: text, params: z.record(z.string(), part), query: z.looseObject({}) }).optional(),
})
export type Watch = z.infer<typeof watchSchema>

export const watchRequestSchema = z.object({ watches: z.array(watchSchema).max(2000) })

export type PageEvent = ScopeEvent & { scope: Watch['scope'] }

/** The same for all requests that would get the same answer. */
export function readKey(path: string, query: object = {}): string {
  const given = Object.entries(query).filter(([, value]) => value !== undefined && value !== '')
  return [path, ...given.map(([name, value]) => JSON.stringify([name, String(value)])).sort()].join(' ')
}

/** The data of each message on the event stream. */
export type ScopeEvent =
  /** Rows of this kind changed, or its list became complete, stale or fresh. */
  | { type: 'list'; kind: string }
  /** A shared read has a new answer. See `readKey`. */
  | { type: 'read'; key: string }
  | { type: 'operation'; operation: Operation }
  /** The login is no longer good for this scope. Nothing more is told of it. */
  | { type: 'signedOut' }
