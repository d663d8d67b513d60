import { type OperationQuery, routes, searchString, urlOf } from '@sextant/resources'
import { useQuery } from '@tanstack/react-query'
import { useNavigate, useSearch } from '@tanstack/react-router'
import { Download, History, SearchX } from 'lucide-react'
import { useState } from 'react'

import { recentOperationsQuery } from '../api/queries.ts'
import { useScope } from '../hooks/use-scope.ts'
import { useTitle } from '../hooks/use-title.ts'
import { type ActivitySearch, links, SCOPE_PATH } from '../links.ts'
import { PageHeader } from '../pages/PageHeader.tsx'
import { AdoptButton } from '../state/ProjectActions.tsx'
import { Button, buttonClass } from '../ui/Button.tsx'
import { Empty } from '../ui/Empty.tsx'
import { QueryProblem } from '../ui/Notice.tsx'
import { Skeleton } from '../ui/Skeleton.tsx'
import { count } from '../util/words.ts'
import { RefName } from '../values/RefName.tsx'
import { Entry } from './Entry.tsx'
import { Filters } from './Filters.tsx'
import { useOperations } from './use-operations.ts'

const PAGE_SIZE = 50

/** The server takes a bare date for a day in UTC, and people mean their own. Anything else is left for it to judge. */
function localMoment(day: string | undefined, time: string): string | undefined {
  const moment = new Date(`${day}T${time}`)
  return Number.isNaN(moment.getTime()) ? day : moment.toISOString()
}

export function ActivityPage() {
  const { scope, info, session } = useScope()
  useTitle(`Activity · ${info.project.name}`)
  const navigate = useNavigate()
  const { q, kind, resourceId, status, author, since, until } = useSearch({ from: `${SCOPE_PATH}/activity` })
  const search = { q, kind, resourceId, status, author, since, until }
  const filters = {
    ...search,
    status: status as OperationQuery['status'],
    since: localMoment(since, '00:00:00'),
    until: localMoment(until, '23:59:59.999'),
  }
  const { query, operations } = useOperations(filters, PAGE_SIZE)
  const recent = useQuery(recentOperationsQuery(scope)).data?.items ?? []
  const authors = [session.user, ...[...recent, ...(operations ?? [])].map((each) => each.author)].map(
    ({ name }) => name,
  )
  const narrowed = Object.values(search).some(Boolean)
  const [clearings, setClearings] = useState(0)
  const show = (next: ActivitySearch) => navigate({ ...links.activity(scope, next), replace: true })
  const clear = (
    <Button size="small" onClick={() => void show({}).then(() => setClearings(clearings + 1))}>
      Clear filters
    </Button>
  )

  return (
    <>
      <PageHeader title="Activity">
        {!query.isError &&
          ['csv', 'json'].map((format) => (
            <a
              key={format}
              download
              href={urlOf(routes.exportActivity.path, scope) + searchString({ ...filters, format })}
              className={buttonClass()}
            >
              <Download className="size-3.5" />
              Export {format.toUpperCase()}
            </a>
          ))}
      </PageHeader>
      <Filters
        key={clearings}
        search={search}
        authors={[...new Set([...authors, ...(author ? [author] : [])])].toSorted()}
        onChange={(changed) => void show({ ...search, ...changed })}
      />
      {narrowed && (
        <div className="flex items-center justify-between gap-4">
          <output className="min-w-0 wrap-anywhere text-muted">
            {operations && `${query.hasNextPage ? 'More than ' : ''}${count(operations.length, 'operation')}`}
            {resourceId && (
              <>
                {' '}
                on <RefName kind={kind ?? ''} value={resourceId} />
              </>
            )}
          </output>
          {clear}
        </div>
      )}
      {query.isError && <QueryProblem query={query} />}
      <div className="overflow-hidden rounded-lg border empty:hidden">
        {query.isPending && <Skeleton rows={8} />}
        {operations?.length === 0 &&
          (narrowed ? (
            <Empty icon={SearchX} title="No activity matches">
              A search looks at titles, names, IDs, changed fields, errors and request IDs.
            </Empty>
          ) : (
            <Empty icon={History} title="No activity yet" action={<AdoptButton />}>
              Whatever is done through Sextant shows up here, with who did it and what it changed.
            </Empty>
          ))}
        {operations && operations.length > 0 && (
          <>
            <h2 className="sr-only">Operations</h2>
            <ul aria-label="Operations" className="divide-y">
              {operations.map((operation) => (
                <li key={operation.id}>
                  <Entry operation={operation} />
                </li>
              ))}
            </ul>
          </>
        )}
      </div>
      {query.hasNextPage && (
        <Button busy={query.isFetchingNextPage} onClick={() => void query.fetchNextPage()}>
          Show older
        </Button>
      )}
    </>
  )
}
