import { isFinished, type ListQuery, type Operation } from '@sextant/resources'
import {
  MutationCache,
  type Query as CachedQuery,
  QueryCache,
  QueryClient,
  queryOptions,
} from '@tanstack/react-query'

import { call, type Params, problemOf, type Query, type RouteName } from './client.ts'

export type Scope = Params<'getScope'>

declare module '@tanstack/react-query' {
  interface Register {
    /** `watch`: the kind that the server should keep fresh while this query is on screen. */
    queryMeta: { watch?: string }
    /** `signsIn`: a 401 is the answer to show, not the end of a login. */
    mutationMeta: { signsIn?: true }
  }
}

/** Fires `signedOut` when the server no longer knows the login. */
export const login = new EventTarget()

export function reportSignedOut() {
  login.dispatchEvent(new Event('signedOut'))
}

function checkLogin(error: unknown) {
  if (problemOf(error).status === 401) reportSignedOut()
}

export const queryClient = new QueryClient({
  queryCache: new QueryCache({ onError: checkLogin }),
  mutationCache: new MutationCache({
    onError: (error, _variables, _result, mutation) => {
      if (!mutation.meta?.signsIn) checkLogin(error)
    },
  }),
  // The server retries upstream, and the event stream says when to ask again. It may well be on this
  // machine, so the browser's idea of being offline means nothing.
  defaultOptions: {
    queries: { retry: false, staleTime: 5000, refetchOnWindowFocus: false, networkMode: 'always' },
    mutations: { networkMode: 'always' },
  },
})

export function apiQuery<N extends RouteName>(name: N, params: Params<N>, query?: Query<N>) {
  return queryOptions({ queryKey: [name, params, query ?? {}], queryFn: () => call(name, params, { query }) })
}

export const cloudsQuery = queryOptions({ ...apiQuery('listClouds', {}), staleTime: Infinity })

/** A list that follows the cloud. */
export function listQuery(scope: Scope, kind: string, query: ListQuery) {
  return queryOptions({ ...apiQuery('listResources', { ...scope, kind }, query), meta: { watch: kind } })
}

/** A list for names and pickers, which is not worth polling the cloud for. */
export function glanceQuery(scope: Scope, kind: string, query: ListQuery) {
  return queryOptions({
    ...apiQuery('listResources', { ...scope, kind }, query),
    refetchInterval: ({ state }) => (state.data?.complete === false ? 1000 : false),
  })
}

export function resourceQuery(scope: Scope, kind: string, id: string) {
  return queryOptions({ ...apiQuery('getResource', { ...scope, kind, id }), meta: { watch: kind } })
}

export function operationQuery(scope: Scope, id: string) {
  return queryOptions({
    ...apiQuery('getOperation', { ...scope, id }),
    // Events do the work; this covers a stream that a proxy holds back.
    refetchInterval: ({ state }) => (state.data && !isFinished(state.data.status) ? 3000 : false),
  })
}

export function recentOperationsQuery(scope: Scope) {
  return apiQuery('listOperations', scope, { limit: 20 })
}

const waiting = new WeakSet<CachedQuery>()

/** A read under way may predate the news, and restarting it on every event could starve it: queue one more. */
async function refreshQuery(query: CachedQuery) {
  if (waiting.has(query)) return
  waiting.add(query)
  if (query.state.fetchStatus === 'fetching') await query.promise?.catch(() => undefined)
  waiting.delete(query)
  await queryClient.invalidateQueries({ queryKey: query.queryKey, exact: true })
}

export function refresh(names: RouteName[], params: Scope & { kind?: string }) {
  for (const name of names) {
    for (const query of queryClient.getQueryCache().findAll({ queryKey: [name, params] })) {
      void refreshQuery(query)
    }
  }
}

export function refreshKind(scope: Scope, kind: string) {
  refresh(['listResources', 'getResource'], { ...scope, kind })
  refresh(['getQuota'], scope)
}

export function storeOperation(scope: Scope, operation: Operation) {
  // The reply that starts a quick operation can arrive after the event that ends it.
  queryClient.setQueryData(operationQuery(scope, operation.id).queryKey, (known) =>
    known && isFinished(known.status) ? known : operation,
  )
  refresh(['listOperations'], scope)
  if (!isFinished(operation.status)) return
  for (const kind of new Set(operation.changes.map((change) => change.kind))) refreshKind(scope, kind)
}
