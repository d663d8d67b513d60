import type { Found } from '@sextant/resources'
import { keepPreviousData, useQuery } from '@tanstack/react-query'

import { apiQuery } from '../api/queries.ts'
import { useScope } from '../hooks/use-scope.ts'

/** A service that is late may yet answer. */
const mayGrow = ({ pending, failed }: Found) =>
  pending.length > 0 || failed.some(({ problem }) => problem.code === 'cloudTimeout')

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
      Boolean(q && state.data && mayGrow(state.data)) && Math.min(100 * 1.5 ** state.dataUpdateCount, 5000),
  })
}
