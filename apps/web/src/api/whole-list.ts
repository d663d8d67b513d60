import type { Problem, Row } from '@sextant/resources'
import { queryOptions } from '@tanstack/react-query'

import { call } from './client.ts'
import type { Scope } from './queries.ts'

export interface WholeList {
  items: Row[]
  complete: boolean
  stale?: Problem
}

/** Every page of a list. Its key files it with the single pages, so that the same events refresh it. */
export function wholeListQuery(scope: Scope, kind: string) {
  return queryOptions({
    queryKey: ['listResources', { ...scope, kind }, 'whole'],
    queryFn: async (): Promise<WholeList> => {
      const items: Row[] = []
      let cursor: string | undefined
      for (;;) {
        // By id, since a row that is renamed between two pages would otherwise come twice.
        const query = { sort: 'id', limit: 1000, cursor }
        const page = await call('listResources', { ...scope, kind }, { query, recent: true })
        items.push(...page.items)
        if (!page.nextCursor) return { items, complete: page.complete, stale: page.stale }
        cursor = page.nextCursor
      }
    },
    meta: { watch: { list: { kind } } },
  })
}
