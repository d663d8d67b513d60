import { keepPreviousData, useQuery } from '@tanstack/react-query'

import { apiQuery } from '../api/queries.ts'
import { useScope } from '../hooks/use-scope.ts'

/** An empty text finds nothing, and makes the server load its lists. */
export function useFound(q: string | undefined) {
  const { scope } = useScope()
  return useQuery({
    ...apiQuery('search', scope, { q }),
    enabled: q !== undefined,
    placeholderData: q ? keepPreviousData : undefined,
    gcTime: 0,
    // The server answers from memory, so this costs the cloud nothing.
    refetchInterval: ({ state }) =>
      Boolean(q && state.data?.pending.length) && Math.min(150 * state.dataUpdateCount, 2000),
  })
}
