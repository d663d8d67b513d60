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
    // No event tells of these lists, since nobody watches them.
    refetchInterval: ({ state }) =>
      Boolean(q && state.data?.pending.length) && Math.min(100 * 1.5 ** state.dataUpdateCount, 5000),
  })
}
