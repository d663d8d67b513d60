import { skipToken, useQuery } from '@tanstack/react-query'

import type { Scope } from './queries.ts'

/**
 * Tells the server which rows are on screen. It looks at those more closely, since a cloud does not report
 * every change. It is a query that never runs, because queries are what the event stream is opened for.
 */
export function useShown(scope: Scope, kind: string, ids: string[]): void {
  useQuery({
    queryKey: ['shown', { ...scope, kind }, ids],
    queryFn: skipToken,
    gcTime: 0,
  })
}
