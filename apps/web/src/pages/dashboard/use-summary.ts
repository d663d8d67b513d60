import { kinds, SUMMARY_QUERIES } from '@sextant/resources'
import { useQuery } from '@tanstack/react-query'

import { listQuery } from '../../api/queries.ts'
import { useScope, whyMissing } from '../../hooks/use-scope.ts'

export type Summarized = keyof typeof SUMMARY_QUERIES

/** All tiles share one request for each kind, so a service that hangs holds one of the browser's connections. */
export function useSummary(kind: Summarized) {
  const { scope, info } = useScope()
  return useQuery({
    ...listQuery(scope, kind, SUMMARY_QUERIES[kind]),
    enabled: !whyMissing(info, kinds[kind]),
  })
}
