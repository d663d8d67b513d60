import { type Kind, type KindName } from '@sextant/resources'
import { useQuery } from '@tanstack/react-query'

import { listQuery } from '../../api/queries.ts'
import { useScope, whyMissing } from '../../hooks/use-scope.ts'

/** How many rows a tile or a finding names. */
export const SHOWN = 5

const FACETS: Partial<Record<KindName, string>> = { instance: 'zone,flavor', cluster: 'healthStatus' }

/** All tiles share one request for each kind, so a service that hangs holds one of the browser's connections. */
export function useSummary(kind: Kind) {
  const { scope, info } = useScope()
  const query = { sort: '-createdAt', limit: SHOWN, facets: FACETS[kind.name as KindName] }
  return useQuery({ ...listQuery(scope, kind.name, query), enabled: !whyMissing(info, kind) })
}
