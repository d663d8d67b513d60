import type { Kind } from '@sextant/resources'

import { listQuery, type Scope } from '../../api/queries.ts'
import type { ListSearch } from '../../links.ts'

const PAGE_SIZE = 50

export function pageQuery(scope: Scope, kind: Kind, { q, sort, cursor }: ListSearch) {
  return listQuery(scope, kind.name, { q, sort, cursor, limit: PAGE_SIZE })
}
