import { useQuery } from '@tanstack/react-query'
import { Link, Outlet, useParams, useSearch } from '@tanstack/react-router'
import { useEffect, useMemo } from 'react'

import { problemOf } from '../api/client.ts'
import { apiQuery, type Scope } from '../api/queries.ts'
import { ScopeContext } from '../hooks/use-scope.ts'
import { links, PANEL_KEYS, SCOPE_PATH } from '../links.ts'
import { FollowProvider } from '../operations/FollowProvider.tsx'
import { Tracking } from '../state/Tracking.tsx'
import { buttonClass } from '../ui/Button.tsx'
import { QueryProblem } from '../ui/Notice.tsx'
import { Skeleton } from '../ui/Skeleton.tsx'
import { lastScope } from '../util/last-scope.ts'
import { Navigation } from './Navigation.tsx'
import { overlays } from './overlays.ts'
import { Porch } from './Porch.tsx'
import { SimulatedBanner } from './SimulatedBanner.tsx'
import { TopBar } from './TopBar.tsx'

const SidePanel = overlays.part((parts) => parts.SidePanel)

export function Shell() {
  const { cloud, projectId, region } = useParams({ from: SCOPE_PATH })
  const scope = useMemo(() => ({ cloud, projectId, region }), [cloud, projectId, region])
  return <ScopedShell key={JSON.stringify(scope)} scope={scope} />
}

function ScopedShell({ scope }: { scope: Scope }) {
  const session = useQuery(apiQuery('getSession', { cloud: scope.cloud }))
  const info = useQuery(apiQuery('getScope', scope))
  const context = useMemo(
    () => session.data && info.data && { scope, session: session.data, info: info.data },
    [scope, session.data, info.data],
  )
  const hasPanel = useSearch({ from: SCOPE_PATH, select: (search) => PANEL_KEYS.some((key) => search[key]) })
  const failed = context
    ? undefined
    : [session, info].find((query) => query.error && problemOf(query.error).status !== 401)

  useEffect(() => {
    if (context) lastScope.write(scope)
    // Or the start page would lead back here for ever.
    else if (failed) lastScope.clear()
  }, [scope, context, failed])

  if (failed) {
    return (
      <Porch cloud={scope.cloud}>
        <h1 className="text-base font-semibold">This project cannot be opened</h1>
        <QueryProblem query={failed} />
        <Link
          {...(session.data ? links.cloud(scope.cloud) : links.signIn())}
          className={`${buttonClass()} w-full`}
        >
          {session.data ? 'Choose a project' : 'Sign in'}
        </Link>
      </Porch>
    )
  }
  if (!context) {
    return (
      <main className="flex h-dvh">
        <h1 className="sr-only">Opening the project</h1>
        <div className="w-56 border-r bg-sunken max-lg:hidden" />
        <div className="grow pt-16 sm:px-4">
          <Skeleton rows={6} />
        </div>
      </main>
    )
  }
  return (
    <ScopeContext value={context}>
      <Tracking>
        <FollowProvider>
          <div className="flex h-dvh flex-col">
            <a href="#content" className="popup fixed -top-20 left-2 z-30 px-3 py-2 focus:top-2">
              Skip to content
            </a>
            <SimulatedBanner cloud={scope.cloud} />
            <div className="flex min-h-0 grow">
              <div className="w-56 shrink-0 border-r max-lg:hidden">
                <Navigation />
              </div>
              <div className="flex min-w-0 grow flex-col">
                <TopBar />
                <main id="content" tabIndex={-1} className="relative grow overflow-y-auto">
                  <div className="mx-auto max-w-7xl space-y-4 p-4 sm:px-8 sm:py-6">
                    <Outlet />
                  </div>
                </main>
              </div>
            </div>
          </div>
          {hasPanel && <SidePanel />}
        </FollowProvider>
      </Tracking>
    </ScopeContext>
  )
}
