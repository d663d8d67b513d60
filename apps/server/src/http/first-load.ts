/** What a page will ask for first, told from its address alone, so that the HTML can start it all at once. */
import { findKind, type Kind, type ListQuery, routes, urlOf, windowQuery } from '@sextant/resources'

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

function searchOf(query: ListQuery): string {
  const given = Object.entries(query).filter(([, value]) => value)
  return `?${new URLSearchParams(given.map(([key, value]): [string, string] => [key, String(value)])).toString()}`
}

/** Express has refused a path that cannot be decoded. */
export function firstLoadOf(path: string, search: URLSearchParams): FirstLoad {
  const clouds = urlOf(routes.listClouds.path, {})
  if (path === '/sign-in') return { page: 'SignInPage', reads: [clouds] }
  const parts = SCOPED.exec(path)?.slice(1) ?? []
  const [cloud, projectId, region, name, id] = parts.map((part) => part && decodeURIComponent(part))
  if (!cloud || !projectId || !region) return { reads: [] }

  const scope = { cloud, projectId, region }
  const shell = [urlOf(routes.getSession.path, scope), urlOf(routes.getScope.path, scope), clouds]
  if (!name) return { page: 'DashboardPage', reads: shell }
  const kind = findKind(name)
  if (!kind) return { page: OTHER_PAGES.get(name), reads: shell }
  const page = id ? 'DetailPage' : 'ListPage'
  // A region may lack the other services, and a user the role, and the browser would log the refusal.
  if (!CORE_SERVICES.has(kind.service) || kind.group === 'Admin') return { page, reads: shell }
  if (id) {
    const resource = { ...scope, kind: name, id }
    const reads = [routes.peekResource, routes.getResource].map((route) => urlOf(route.path, resource))
    return { page, reads: [...shell, ...reads] }
  }
  const view = { q: search.get('q') ?? undefined, sort: search.get('sort') ?? undefined }
  const rows = urlOf(routes.listResources.path, { ...scope, kind: name })
  return { page, reads: [...shell, rows + searchOf({ ...windowQuery(view, 0), recent: true })] }
}
