/** What a page will ask for first, told from its address alone, so that the HTML can start it all at once. */
import {
  findKind,
  type Kind,
  type ListQuery,
  type Route,
  routes,
  searchString,
  SUMMARY_QUERIES,
  urlOf,
  windowQuery,
} from '@sextant/resources'

export interface FirstLoad {
  /** The name of the page's module. */
  page?: string
  /** Addresses in the API. */
  reads: string[]
}

const SCOPED = /^\/clouds\/([^/]+)\/projects\/([^/]+)\/regions\/([^/]+)(?:\/([^/]+))?(?:\/([^/]+))?\/?$/

const OTHER_PAGES = new Map([
  ['map', 'MapPage'],
  ['drift', 'DriftPage'],
  ['activity', 'ActivityPage'],
  ['programs', 'ProgramPage'],
])

const CORE_SERVICES = new Set<Kind['service']>(['compute', 'network', 'image'])

/** The page asks for what is `recent` wherever it can. */
function readOf(route: Route, params: Record<string, string>, query?: ListQuery): string {
  const recent = route.everyMs !== undefined || query !== undefined
  return urlOf(route.path, params) + searchString({ ...query, recent: recent || undefined })
}

/** Express has refused a path that cannot be decoded. */
export function firstLoadOf(path: string, search: URLSearchParams): FirstLoad {
  const clouds = readOf(routes.listClouds, {})
  if (path === '/sign-in') return { page: 'SignInPage', reads: [clouds] }
  const parts = SCOPED.exec(path)?.slice(1) ?? []
  const [cloud, projectId, region, name, id] = parts.map((part) => part && decodeURIComponent(part))
  if (!cloud || !projectId || !region) return { reads: [] }

  const scope = { cloud, projectId, region }
  const shell = [readOf(routes.getSession, scope), readOf(routes.getScope, scope), clouds]
  const rows = (kind: string, query: ListQuery) => readOf(routes.listResources, { ...scope, kind }, query)
  if (!name) {
    const reads = [rows('instance', SUMMARY_QUERIES.instance), readOf(routes.getQuota, scope)]
    return { page: 'DashboardPage', reads: [...shell, ...reads] }
  }
  const kind = findKind(name)
  if (!kind) return { page: OTHER_PAGES.get(name), reads: shell }
  const page = id ? 'DetailPage' : 'ListPage'
  // A region may lack the other services, and a user the role, and the browser would log the refusal.
  if (!CORE_SERVICES.has(kind.service) || kind.group === 'Admin') return { page, reads: shell }
  if (id) {
    const resource = { ...scope, kind: name, id }
    const reads = [routes.peekResource, routes.getResource].map((route) => readOf(route, resource))
    return { page, reads: [...shell, ...reads] }
  }
  const view = { q: search.get('q') ?? undefined, sort: search.get('sort') ?? undefined }
  return { page, reads: [...shell, rows(name, windowQuery(view, 0))] }
}
