import { Tabs } from '@base-ui/react/tabs'
import { capitalize } from '@sextant/resources'
import { useQuery } from '@tanstack/react-query'
import { useNavigate, useSearch } from '@tanstack/react-router'
import { lazy, type ReactNode, Suspense } from 'react'

import { stackQuery } from '../../api/queries.ts'
import { useScope } from '../../hooks/use-scope.ts'
import { links, SCOPE_PATH } from '../../links.ts'
import type { Subject } from '../../pages/detail/extras/Extras.tsx'
import { History } from '../../pages/detail/History.tsx'
import { Notice, QueryProblem } from '../../ui/Notice.tsx'
import { Skeleton } from '../../ui/Skeleton.tsx'
import { Events } from './Events.tsx'
import { Overview } from './Overview.tsx'
import { ResourceTree } from './ResourceTree.tsx'
import { State } from './State.tsx'
import { useTree } from './use-tree.ts'

const Graph = lazy(async () => ({ default: (await import('./Graph.tsx')).Graph }))
const Sources = lazy(async () => ({ default: (await import('./Sources.tsx')).Sources }))

export function StackDashboard(subject: Subject) {
  const { kind, resource } = subject
  const { scope } = useScope()
  const navigate = useNavigate()
  const search = useSearch({ from: `${SCOPE_PATH}/$kind/$id` })
  const query = useQuery(stackQuery('getStackResources', scope, resource.id))
  const tree = useTree(query.data?.items)

  const withResources = (view: ReactNode) => (
    <>
      {query.isError && <QueryProblem query={query} />}
      {query.isPending && <Skeleton rows={5} />}
      {query.data &&
        (tree.roots.length > 0 ? view : <Notice tone="idle">This stack holds no resources.</Notice>)}
    </>
  )
  const tabs = {
    overview: <Overview {...subject} />,
    resources: withResources(<ResourceTree tree={tree} />),
    graph: withResources(<Graph tree={tree} />),
    events: <Events {...subject} />,
    template: <Sources {...subject} />,
    history: <History kind={kind} id={resource.id} exists />,
  }
  return (
    <>
      <State {...subject} contents={query.data} />
      <Tabs.Root
        value={Object.keys(tabs).find((name) => name === search.tab) ?? 'overview'}
        onValueChange={(tab: string) => void navigate(links.tab(tab === 'overview' ? undefined : tab))}
      >
        <Tabs.List
          aria-label="Stack"
          className="mb-4 flex overflow-x-auto shadow-[inset_0_-1px_var(--color-line)] max-sm:justify-between sm:gap-3"
        >
          {Object.keys(tabs).map((name) => (
            <Tabs.Tab
              key={name}
              value={name}
              className="h-9 shrink-0 border-b-2 border-transparent px-0.5 font-medium text-muted -outline-offset-2 hover:text-ink aria-selected:border-accent aria-selected:text-ink max-sm:text-xs sm:px-2"
            >
              {capitalize(name)}
            </Tabs.Tab>
          ))}
        </Tabs.List>
        {Object.entries(tabs).map(([name, view]) => (
          <Tabs.Panel key={name} value={name} className="space-y-4 rounded-lg">
            <Suspense fallback={<Skeleton rows={7} />}>{view}</Suspense>
          </Tabs.Panel>
        ))}
      </Tabs.Root>
    </>
  )
}
