import { queryOptions } from '@tanstack/react-query'

import { apiQuery, type Scope } from '../../api/queries.ts'

export function rowQuery(scope: Scope, kind: string, id: string) {
  return queryOptions({ ...apiQuery('peekResource', { ...scope, kind, id }), gcTime: 5000 })
}
