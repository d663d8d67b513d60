import { skipToken, useQuery } from '@tanstack/react-query'

import { useSettled } from '../code/use-settled.ts'
import type { Scope } from './queries.ts'

/** Each change reopens the event stream, so rows that only scroll past are left out. */
const DWELL_MS = 300

/**
 * Tells the server which rows are on screen. It looks at those more closely, since a cloud does not report
 * every change. It is a query that never runs, because queries are what the event stream is opened for.
 */
export function useShown(scope: Scope, kind: string, ids: string[]): void {
  const shown: string[] = JSON.parse(useSettled(JSON.stringify(ids.toSorted()), DWELL_MS))
  useQuery({
    queryKey: ['shown', { ...scope, kind }, shown],
    queryFn: skipToken,
    gcTime: 0,
    meta: { watch: { list: { kind, shown } } },
  })
}
