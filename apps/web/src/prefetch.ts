/** The reads that a route starts ahead of its page: when a link to it is hovered, and on a first load. */
import { findKind, type Kind, SUMMARY_QUERIES } from '@sextant/resources'

import { apiQuery, cloudsQuery, listQuery, queryClient, resourceQuery, type Scope } from './api/queries.ts'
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

export function readDashboard(scope: Scope): Promise<unknown> {
  const summaries = Object.entries(SUMMARY_QUERIES).map(([kind, query]) =>
    readKind(scope, kind, () => queryClient.prefetchQuery(listQuery(scope, kind, query))),
  )
  return Promise.all([queryClient.prefetchQuery(apiQuery('getQuota', scope)), ...summaries])
}

/** One at a time, or a pointer that wanders down a list would use up the connections while a service hangs. */
export async function readHovered(scope: Scope, kind: string, id: string): Promise<void> {
  const query = resourceQuery(scope, kind, id)
  const own = queryClient.getQueryCache().find({ queryKey: query.queryKey })
  await queryClient.cancelQueries({
    queryKey: ['getResource'],
    type: 'inactive',
    predicate: (each) => each !== own,
  })
  await queryClient.prefetchQuery(query)
}
