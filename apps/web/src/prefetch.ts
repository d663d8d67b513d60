/** The reads that a route starts ahead of its page: when a link to it is hovered, and on a first load. */
import { findKind, type Kind } from '@sextant/resources'

import { apiQuery, cloudsQuery, queryClient, type Scope } from './api/queries.ts'
import { whyHidden, whyMissing } from './hooks/use-scope.ts'

/** On a first load the answers have mostly come already, and a moment's wait spares drawing the page twice. */
const GRACE_MS = 60

let firstLoad = true

export function endFirstLoad(): void {
  firstLoad = false
}

/** For a route's loader. Once the user has clicked, the page reads for itself. */
export async function prefetch(hovered: boolean, read: () => Promise<unknown>): Promise<void> {
  if (hovered) void read()
  else if (firstLoad) await Promise.race([read(), new Promise((resolve) => setTimeout(resolve, GRACE_MS))])
}

export function readShell(scope: Scope): Promise<unknown> {
  return Promise.all([
    queryClient.prefetchQuery({ ...apiQuery('getSession', { cloud: scope.cloud }), staleTime: Infinity }),
    queryClient.prefetchQuery({ ...apiQuery('getScope', scope), staleTime: Infinity }),
    queryClient.prefetchQuery(cloudsQuery),
  ])
}

/** Reads only if there is such a kind, and its page would show. */
export async function readKind(
  scope: Scope,
  name: string,
  read: (kind: Kind) => Promise<unknown>,
): Promise<void> {
  const kind = findKind(name)
  const info = await queryClient.ensureQueryData(apiQuery('getScope', scope)).catch(() => undefined)
  if (kind && info && !whyMissing(info, kind) && !whyHidden(info, kind)) await read(kind)
}
