import {
  type DriftQuery,
  filterOf,
  isFinished,
  type ListQuery,
  type Operation,
  readKey,
  type Route,
  routes,
  urlOf,
  type Watch,
} from '@sextant/resources'
import {
  keepPreviousData,
  MutationCache,
  type Query as CachedQuery,
  QueryCache,
  QueryClient,
  queryOptions,
} from '@tanstack/react-query'

import { call, goneError, type Params, problemOf, type Query, type RouteName } from './client.ts'
import { isRemoving, kindsAffectedBy, removedBy } from './consequences.ts'

export type Scope = Params<'getScope'>

declare module '@tanstack/react-query' {
  interface Register {
    /** `watch`: what the server should keep fresh while this query is on screen. */
    queryMeta: { watch?: Omit<Watch, 'scope'> }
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

/** What a route with `everyMs` answers is shared between tabs, and follows the cloud. */
export function apiQuery<N extends RouteName>(name: N, params: Params<N>, query?: Query<N>) {
  const { everyMs }: Route = routes[name]
  return queryOptions({
    queryKey: [name, params, query ?? {}],
    // A page that is left gives back the connections that wait for a hanging service.
    queryFn: (context) =>
      call(name, params, everyMs ? { query, recent: true, signal: context.signal } : { query }),
    meta: everyMs ? { watch: { read: { name, params, query: query ?? {} } } } : undefined,
  })
}

export function keyOfRead({ name, params, query }: NonNullable<Watch['read']>): string {
  return readKey(urlOf<string>(routes[name as RouteName].path, params), query)
}

export const cloudsQuery = queryOptions({ ...apiQuery('listClouds', {}), staleTime: Infinity })

/** A list that follows the cloud. */
export function listQuery(scope: Scope, kind: string, query: ListQuery) {
  return queryOptions({
    ...apiQuery('listResources', { ...scope, kind }, query),
    queryFn: ({ signal }) => call('listResources', { ...scope, kind }, { query, recent: true, signal }),
    meta: { watch: { list: { kind } } },
  })
}

/** The first resources of a kind whose `field` holds this value. */
export function relatedQuery(scope: Scope, kind: string, field: string, value: string) {
  const q = filterOf(field, value)
  // The server may keep just these fresh, and not the whole kind.
  return queryOptions({ ...listQuery(scope, kind, { q, limit: 20 }), meta: { watch: { list: { kind, q } } } })
}

/** A list for names and pickers, which is not worth polling the cloud for. */
export function glanceQuery(scope: Scope, kind: string, query: ListQuery) {
  return queryOptions({
    ...apiQuery('listResources', { ...scope, kind }, query),
    // A name may be a moment old, but a picker must offer what was just made elsewhere.
    ...(query.id !== undefined && { queryFn: listQuery(scope, kind, query).queryFn }),
    refetchInterval: ({ state }) => (state.data?.complete === false ? 1000 : false),
  })
}

export function resourceQuery(scope: Scope, kind: string, id: string) {
  return apiQuery('getResource', { ...scope, kind, id })
}

/** For a form, which must start from what the cloud holds now: neither cache will do. */
export function presentResourceQuery(scope: Scope, kind: string, id: string) {
  return queryOptions({
    queryKey: ['presentResource', { ...scope, kind, id }],
    queryFn: () => call('getResource', { ...scope, kind, id }),
    staleTime: 0,
    gcTime: 0,
  })
}

/** `kind` is no part of these addresses. It files the query with the other reads of its resource. */
export function actionLogQuery(resource: Params<'getResource'>) {
  return apiQuery<'getActionLog'>('getActionLog', resource)
}

export function clusterOverviewQuery(scope: Scope, id: string) {
  const cluster: Params<'getResource'> = { ...scope, kind: 'cluster', id }
  return apiQuery<'getClusterOverview'>('getClusterOverview', cluster)
}

export function stackQuery<N extends 'getStackResources' | 'getStackEvents'>(
  name: N,
  scope: Scope,
  id: string,
) {
  const stack: Params<'getResource'> = { ...scope, kind: 'stack', id }
  return apiQuery(name, stack as Params<N>)
}

export function consoleLogQuery(resource: Params<'getResource'>, lines: number, follow: boolean) {
  return queryOptions({
    ...apiQuery<'getConsoleLog'>('getConsoleLog', resource, { lines }),
    ...(!follow && { meta: {} }),
    placeholderData: keepPreviousData,
    gcTime: 0,
  })
}

export function operationQuery(scope: Scope, id: string) {
  return queryOptions({
    queryKey: ['getOperation', { ...scope, id }],
    queryFn: async ({ client, queryKey }): Promise<Operation> => {
      const operation = await call('getOperation', { ...scope, id })
      const known = client.getQueryData<Operation>(queryKey)
      if (known && isFinished(known.status)) return known
      // Its end was missed on the stream, and so was what follows from it.
      if (known && isFinished(operation.status)) storeOperation(scope, operation)
      return operation
    },
    // Events do the work; this covers a stream that a proxy holds back.
    refetchInterval: ({ state }) => (state.data && !isFinished(state.data.status) ? 3000 : false),
  })
}

export function recentOperationsQuery(scope: Scope) {
  return apiQuery('listOperations', scope, { limit: 20 })
}

export function trackedQuery(scope: Scope) {
  return queryOptions({ ...apiQuery('listTracked', scope), staleTime: 60_000 })
}

/** A check is costly, so the server repeats it seldom. Opening a page, or coming back from another tool, checks anew. */
export function driftQuery(scope: Scope, query?: DriftQuery) {
  return queryOptions({
    ...apiQuery('getDrift', scope, query),
    queryFn: ({ client, queryKey, signal }) =>
      call('getDrift', scope, {
        query,
        recent: client.getQueryState(queryKey)?.isInvalidated ?? false,
        signal,
      }),
    staleTime: 60_000,
    refetchOnWindowFocus: true,
  })
}

/** The reads about one resource that follow its changes. */
const LIVE_READS: RouteName[] = [
  'getResource',
  'getActionLog',
  'getClusterOverview',
  'getStackResources',
  'getStackEvents',
]

/** The reads about one resource. The server answers each with 404 once the resource is gone. */
const ABOUT_ONE: RouteName[] = [...LIVE_READS, 'getConsoleLog']

function queriesOf(names: RouteName[], params: object): CachedQuery[] {
  return names.flatMap((name) => queryClient.getQueryCache().findAll({ queryKey: [name, params] }))
}

export function isGone({ error }: { error: unknown }): boolean {
  return error !== null && problemOf(error).code === 'notFound'
}

/** Whether a query is about a resource that is gone, or that an operation is removing right now. */
function isFutile({ queryKey: [name, params], state }: CachedQuery): boolean {
  if (!ABOUT_ONE.includes(name as RouteName)) return false
  const { kind, id, ...scope } = params as Params<'getResource'>
  return (
    isGone(state) ||
    queriesOf(['getOperation'], scope)
      // One that nobody follows may have ended while the stream was down.
      .filter((query) => query.isActive() || !query.state.isInvalidated)
      .some((query) => query.state.data && isRemoving(query.state.data as Operation, kind, id))
  )
}

const waiting = new WeakSet<CachedQuery>()

/** A read under way may predate the news, and restarting it on every event could starve it: queue one more. */
async function refreshQuery(query: CachedQuery) {
  if (waiting.has(query)) return
  waiting.add(query)
  if (query.state.fetchStatus === 'fetching') await query.promise?.catch(() => undefined)
  waiting.delete(query)
  const refetchType = isFutile(query) ? 'none' : 'active'
  await queryClient.invalidateQueries({ queryKey: query.queryKey, exact: true, refetchType })
}

export function refresh(names: RouteName[], params: Scope & { kind?: string; id?: string }) {
  for (const query of queriesOf(names, params)) void refreshQuery(query)
}

export function refreshRead(key: string) {
  for (const query of queryClient.getQueryCache().getAll()) {
    const read = query.meta?.watch?.read
    if (read && keyOfRead(read) === key) void refreshQuery(query)
  }
}

export function refreshKind(scope: Scope, kind: string) {
  refresh(['listResources', ...LIVE_READS], { ...scope, kind })
  refresh(['getQuota'], scope)
}

export function storeOperation(scope: Scope, operation: Operation) {
  const { queryKey } = operationQuery(scope, operation.id)
  const known = queryClient.getQueryData(queryKey)
  refresh(['listOperations'], scope)
  // The reply that starts a quick operation can arrive after the event that ends it.
  if (known && isFinished(known.status)) return
  queryClient.setQueryData(queryKey, operation)
  if (!isFinished(operation.status)) return

  // A key pair's id is its name, so one that was gone can be back.
  for (const { kind, id } of operation.results) {
    for (const query of queriesOf(ABOUT_ONE, { ...scope, kind, id })) {
      if (isGone(query.state))
        query.setState({ error: null, status: query.state.data ? 'success' : 'pending' })
    }
  }
  for (const { kind, id } of removedBy(operation)) {
    for (const query of queriesOf(ABOUT_ONE, { ...scope, kind, id })) {
      query.setState({ status: 'error', error: goneError() })
    }
  }
  refresh(['listTracked', 'getDrift'], scope)
  for (const kind of kindsAffectedBy(operation)) refreshKind(scope, kind)
}
