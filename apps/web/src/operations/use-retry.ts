import { useQuery } from '@tanstack/react-query'

import { operationQuery } from '../api/queries.ts'
import { useScope } from '../hooks/use-scope.ts'
import { useFollow } from './use-follow.ts'

/** For a form that comes back after this operation failed: what was typed, and the operation. */
export function useRetry(operationId = '') {
  const draft = useFollow().draftOf(operationId)
  const query = useQuery({ ...operationQuery(useScope().scope, operationId), enabled: draft !== undefined })
  return { typed: draft?.values, failed: query.data, loading: query.isLoading }
}
