import { searchString } from '@sextant/resources'
import {
  createRootRoute,
  createRoute,
  createRouter,
  lazyRouteComponent,
  redirect,
} from '@tanstack/react-router'

import { login, queryClient } from './api/queries.ts'
import {
  ACTIVITY_KEYS,
  type ActivitySearch,
  type DetailSearch,
  links,
  type ListSearch,
  PANEL_KEYS,
  type PanelSearch,
  SCOPE_PATH,
  type SignInSearch,
} from './links.ts'
import { rowQuery } from './pages/detail/row-query.ts'
import { CrashPage, NotFound, NotFoundPage } from './pages/ErrorPages.tsx'
import { pageQuery } from './pages/list/page-query.ts'
import { endFirstLoad, prefetch, readDashboard, readHovered, readKind, readShell } from './prefetch.ts'
import { Root } from './shell/Root.tsx'
import { Shell } from './shell/Shell.tsx'
import { lastScope } from './util/last-scope.ts'

function pick<Key extends string>(search: Record<string, unknown>, keys: readonly Key[]) {
  const given = keys.flatMap((key) => (search[key] ? [[key, search[key]]] : []))
  return Object.fromEntries(given) as Partial<Record<Key, string>>
}

const root = createRootRoute({ component: Root, notFoundComponent: NotFoundPage, errorComponent: CrashPage })

const home = createRoute({
  getParentRoute: () => root,
  path: '/',
  beforeLoad: () => {
    // Asking the server who is signed in would log a 401 on every first visit.
    const scope = lastScope.read()
    throw scope ? redirect(links.dashboard(scope)) : redirect(links.signIn())
  },
})

const signIn = createRoute({
  getParentRoute: () => root,
  path: '/sign-in',
  validateSearch: (search): SignInSearch => pick(search, ['cloud', 'next']),
  component: lazyRouteComponent(() => import('./pages/SignInPage.tsx'), 'SignInPage'),
})

const cloud = createRoute({
  getParentRoute: () => root,
  path: '/clouds/$cloud',
  component: lazyRouteComponent(() => import('./pages/ProjectsPage.tsx'), 'ProjectsPage'),
})

const scoped = createRoute({
  getParentRoute: () => root,
  path: SCOPE_PATH,
  validateSearch: (search): PanelSearch => pick(search, PANEL_KEYS),
  loader: ({ params: { cloud, projectId, region }, preload }) =>
    prefetch(preload, () => readShell({ cloud, projectId, region })),
  component: Shell,
  notFoundComponent: NotFound,
})

const dashboard = createRoute({
  getParentRoute: () => scoped,
  path: '/',
  loader: ({ params, preload }) => prefetch(preload, () => readDashboard(params)),
  component: lazyRouteComponent(() => import('./pages/dashboard/DashboardPage.tsx'), 'DashboardPage'),
})

const map = createRoute({
  getParentRoute: () => scoped,
  path: 'map',
  validateSearch: (search): Pick<ListSearch, 'q'> => pick(search, ['q']),
  component: lazyRouteComponent(() => import('./map/MapPage.tsx'), 'MapPage'),
})

const drift = createRoute({
  getParentRoute: () => scoped,
  path: 'drift',
  component: lazyRouteComponent(() => import('./state/DriftPage.tsx'), 'DriftPage'),
})

const activity = createRoute({
  getParentRoute: () => scoped,
  path: 'activity',
  validateSearch: (search): ActivitySearch => pick(search, ACTIVITY_KEYS),
  component: lazyRouteComponent(() => import('./activity/ActivityPage.tsx'), 'ActivityPage'),
})

const programs = createRoute({
  getParentRoute: () => scoped,
  path: 'programs',
  component: lazyRouteComponent(() => import('./programs/ProgramPage.tsx'), 'ProgramPage'),
})

const list = createRoute({
  getParentRoute: () => scoped,
  path: '$kind',
  validateSearch: (search): ListSearch => pick(search, ['q', 'sort', 'cursor']),
  loaderDeps: ({ search: { q, sort, cursor } }) => ({ q, sort, cursor }),
  loader: ({ params: { kind: name, ...scope }, deps, preload }) =>
    prefetch(preload, () =>
      readKind(scope, name, (kind) => queryClient.prefetchQuery(pageQuery(scope, kind, deps))),
    ),
  component: lazyRouteComponent(() => import('./pages/list/ListPage.tsx'), 'ListPage'),
})

const detail = createRoute({
  getParentRoute: () => scoped,
  path: '$kind/$id',
  validateSearch: (search): DetailSearch => pick(search, ['tab']),
  loader: ({ params: { kind, id, ...scope }, preload }) =>
    prefetch(preload, () =>
      readKind(scope, kind, () =>
        preload ? readHovered(scope, kind, id) : queryClient.prefetchQuery(rowQuery(scope, kind, id)),
      ),
    ),
  component: lazyRouteComponent(() => import('./pages/detail/DetailPage.tsx'), 'DetailPage'),
})

export const router = createRouter({
  routeTree: root.addChildren([
    home,
    signIn,
    cloud,
    scoped.addChildren([dashboard, map, drift, activity, programs, list, detail]),
  ]),
  defaultPreload: 'intent',
  // Longer than a pointer that sweeps over a list stays on each row.
  defaultPreloadDelay: 100,
  defaultPreloadStaleTime: 0,
  scrollToTopSelectors: ['main'],
  // The default reads values as JSON, which would turn a search for 1e3 into 1000.
  parseSearch: (search) => Object.fromEntries(new URLSearchParams(search)),
  stringifySearch: searchString,
})

declare module '@tanstack/react-router' {
  interface Register {
    router: typeof router
  }
}

router.subscribe('onResolved', endFirstLoad)

login.addEventListener('signedOut', () => {
  const { pathname, href } = router.latestLocation
  const [params] = router.matchRoutes(router.latestLocation).flatMap((match) => {
    const each: { cloud?: string } = match.params
    return each.cloud ? [each] : []
  })
  if (pathname === links.signIn().to) return
  void router.navigate({
    ...links.signIn({ cloud: params?.cloud, next: href }),
    replace: true,
    ignoreBlocker: true,
  })
})
