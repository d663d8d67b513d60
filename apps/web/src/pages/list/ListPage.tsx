import { capitalize, type Kind, type Row } from '@sextant/resources'
import { useParams } from '@tanstack/react-router'
import { lazy, Suspense, useMemo, useState } from 'react'

import { CreateButton } from '../../actions/CreateButton.tsx'
import { queryClient } from '../../api/queries.ts'
import { useScope, whyReadOnly } from '../../hooks/use-scope.ts'
import { useTitle } from '../../hooks/use-title.ts'
import { SCOPE_PATH } from '../../links.ts'
import { SetupButton } from '../../networking/SetupButton.tsx'
import { QueryProblem } from '../../ui/Notice.tsx'
import { Skeleton } from '../../ui/Skeleton.tsx'
import { KindGate } from '../KindGate.tsx'
import { PageHeader } from '../PageHeader.tsx'
import { chosenColumns } from './layout.ts'
import { NoRows } from './NoRows.tsx'
import { pageQuery } from './page-query.ts'
import { ScrollingTable } from './ScrollingTable.tsx'
import { FilterBox } from './search/FilterBox.tsx'
import { withoutOpenField } from './search/words.ts'
import { withTicks } from './selection.ts'
import { StaleNotice } from './StaleNotice.tsx'
import { Tally } from './Tally.tsx'
import { Tools } from './Tools.tsx'
import { useFirstWindow } from './use-first-window.ts'
import { useListSearch } from './use-list-search.ts'

const Bulk = lazy(async () => ({ default: (await import('./bulk/Bulk.tsx')).Bulk }))

export function ListPage() {
  const params = useParams({ from: `${SCOPE_PATH}/$kind` })
  return <KindGate name={params.kind}>{(kind) => <List key={kind.name} kind={kind} />}</KindGate>
}

function List({ kind }: { kind: Kind }) {
  const { info, scope } = useScope()
  useTitle(`${capitalize(kind.plural)} · ${info.project.name}`)
  const { q, sort, columns: named, type, sortBy, write, show } = useListSearch(kind)
  const view = { q: withoutOpenField(kind, q), sort }
  const { query, answer } = useFirstWindow(kind, view)
  const list = answer?.list
  const columns = useMemo(() => chosenColumns(kind, named), [kind, named])
  // Undefined until the first tick, which is what loads the bulk actions.
  const [selected, setSelected] = useState<Row[]>()
  const selection = {
    rows: selected ?? [],
    onTick: (rows: Row[], on: boolean) => setSelected((before = []) => withTicks(before, rows, on)),
  }

  return (
    // It fills the window, so that the rows scroll under the search box and their headings.
    <div className="absolute inset-0 mx-auto flex min-h-112 max-w-7xl flex-col gap-4 p-4 sm:px-8 sm:py-6">
      <PageHeader title={capitalize(kind.plural)}>
        {kind.name === 'network' && <SetupButton />}
        {kind.managed && <CreateButton kind={kind} variant="primary" />}
      </PageHeader>
      <div className="flex flex-wrap items-center gap-2">
        <FilterBox kind={kind} value={q ?? ''} onChange={type} onDone={write} />
        <Tally kind={kind} list={list} />
        <Tools
          kind={kind}
          view={view}
          list={list}
          columns={columns}
          onColumns={(names) => show({ columns: names }, true)}
        />
      </div>
      {query.isError && <QueryProblem query={query} />}
      {list && <StaleNotice list={list} />}
      {selected && (
        <Suspense>
          <Bulk kind={kind} q={answer?.view.q} rows={selected} onChange={setSelected} />
        </Suspense>
      )}
      {answer && answer.list.total > 0 ? (
        <ScrollingTable
          kind={kind}
          answer={answer}
          columns={columns}
          sort={sort ?? kind.sort ?? 'name'}
          onSort={sortBy}
          onIntent={(value) =>
            void queryClient.prefetchQuery(pageQuery(scope, kind, { ...view, sort: value }))
          }
          selection={kind.managed && !whyReadOnly(info, kind) ? selection : undefined}
        />
      ) : (
        (list || query.isPending) && (
          <div className="rounded-lg border">
            {list?.complete ? (
              <NoRows kind={kind} q={answer?.view.q} onClear={() => type('')} />
            ) : (
              <Skeleton rows={8} />
            )}
          </div>
        )
      )}
      {/* Keeps the last row clear of the floating bar. */}
      {selection.rows.length > 0 && <div className="h-8 shrink-0 max-sm:h-16" />}
    </div>
  )
}
