import type { OperationQuery } from '@sextant/resources'
import { keepPreviousData, useInfiniteQuery } from '@tanstack/react-query'

import { call } from '../api/client.ts'
import { useScope } from '../hooks/use-scope.ts'

/** The operations that match, newest first, `limit` more at a time. */
export function useOperations(filters: OperationQuery, limit: number) {
  const { scope } = useScope()
  const query = useInfiniteQuery({
    queryKey: ['listOperations', scope, filters, limit],
    queryFn: ({ pageParam }) =>
      call('listOperations', scope, { query: { ...filters, limit, cursor: pageParam } }),
    initialPageParam: '',
    getNextPageParam: (page) => page.nextCursor,
    placeholderData: keepPreviousData,
  })
  return { query, operations: query.data?.pages.flatMap((page) => page.items) }
}
