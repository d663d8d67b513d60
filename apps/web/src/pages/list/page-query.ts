import { type Kind, windowQuery } from '@sextant/resources'

import { listQuery, type Scope } from '../../api/queries.ts'
import type { ListSearch } from '../../links.ts'

/** Which rows a list holds, and in what order. */
export type View = Pick<ListSearch, 'q' | 'sort'>

/** One window of a list: the first, unless `index` says otherwise. */
export function pageQuery(scope: Scope, kind: Kind, view: View, index = 0) {
  return listQuery(scope, kind.name, windowQuery(view, index))
}
