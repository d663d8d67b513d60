import { capitalize, type Kind, type ResourceList } from '@sextant/resources'
import { keepPreviousData, useQuery } from '@tanstack/react-query'
import { useNavigate, useParams, useSearch } from '@tanstack/react-router'
import { SearchX } from 'lucide-react'
import { lazy, Suspense, useState } from 'react'

import { CreateButton } from '../../actions/CreateButton.tsx'
import { useScope, whyReadOnly } from '../../hooks/use-scope.ts'
import { useTitle } from '../../hooks/use-title.ts'
import { links, type ListSearch, SCOPE_PATH } from '../../links.ts'
import { SetupButton } from '../../networking/SetupButton.tsx'
import { useDrifted } from '../../state/use-tracking.ts'
import { Button } from '../../ui/Button.tsx'
import { Empty } from '../../ui/Empty.tsx'
import { iconOf } from '../../ui/kind-icon.ts'
import { QueryProblem } from '../../ui/Notice.tsx'
import { Skeleton } from '../../ui/Skeleton.tsx'
import { count } from '../../util/words.ts'
import { KindGate } from '../KindGate.tsx'
import { PageHeader } from '../PageHeader.tsx'
import { pageQuery } from './page-query.ts'
import { ResourceTable } from './ResourceTable.tsx'
import { SearchBox } from './SearchBox.tsx'
import { StaleNotice } from './StaleNotice.tsx'

const Bulk = lazy(async () => ({ default: (await import('./bulk/Bulk.tsx')).Bulk }))

const from = `${SCOPE_PATH}/$kind` as const

export function ListPage() {
  const params = useParams({ from })
  return <KindGate name={params.kind}>{(kind) => <List key={kind.name} kind={kind} />}</KindGate>
}

function List({ kind }: { kind: Kind }) {
  const { scope, info } = useScope()
  useTitle(`${capitalize(kind.plural)} · ${info.project.name}`)
  const { q, sort, cursor } = useSearch({ from })
  const navigate = useNavigate()
  const query = useQuery({
    ...pageQuery(scope, kind, { q, sort, cursor }),
    placeholderData: keepPreviousData,
  })
  const list = query.data
  const drifted = useDrifted(kind.name)
  // Undefined until the first tick, which is what loads the bulk actions.
  const [ticked, setTicked] = useState<string[]>()
  // Only rows on screen count: nothing is done to one that a search or a page turn has hidden.
  const selected = list?.items.filter(({ id }) => ticked?.includes(id)) ?? []
  const selectable = kind.managed && !whyReadOnly(info, kind)
  const selection = { ids: selected.map(({ id }) => id), onChange: setTicked }
  const show = (search: ListSearch, replace = false) =>
    void navigate({ ...links.list(scope, kind.name, { q, sort, ...search }), replace })

  return (
    <>
      <PageHeader title={capitalize(kind.plural)}>
        {kind.name === 'network' && <SetupButton />}
        {kind.managed && <CreateButton kind={kind} variant="primary" />}
      </PageHeader>
      <div className="flex items-center justify-between gap-4">
        <SearchBox
          label={`Search ${kind.plural}`}
          value={q ?? ''}
          onChange={(value) => show({ q: value || undefined }, true)}
        />
        <output className="shrink-0 text-muted tabular-nums">
          {list && count(list.total, kind.label, kind.plural)}
          {list?.complete === false && ' so far…'}
        </output>
      </div>
      {query.isError && <QueryProblem query={query} />}
      {list && <StaleNotice list={list} />}
      {ticked && (
        <Suspense>
          <Bulk kind={kind} rows={selected} onClear={() => setTicked([])} />
        </Suspense>
      )}
      {(list || query.isPending) && (
        <div className="overflow-x-auto rounded-lg border">
          {list && list.items.length > 0 ? (
            <ResourceTable
              kind={kind}
              rows={list.items}
              drifted={drifted}
              sort={sort ?? kind.sort ?? 'name'}
              onSort={(value) => show({ sort: value })}
              selection={selectable ? selection : undefined}
            />
          ) : list?.complete ? (
            <NoRows kind={kind} narrowed={Boolean(q ?? cursor)} onClear={() => show({ q: undefined })} />
          ) : (
            <Skeleton rows={8} />
          )}
        </div>
      )}
      <Pager list={list} cursor={cursor} onMove={(value) => show({ cursor: value })} />
      {/* Room to scroll the last row clear of the floating bar. */}
      {selected.length > 0 && <div className="h-16" />}
    </>
  )
}

function NoRows({ kind, narrowed, onClear }: { kind: Kind; narrowed: boolean; onClear: () => void }) {
  if (narrowed) {
    return (
      <Empty
        icon={SearchX}
        title={`No ${kind.plural} match`}
        action={<Button onClick={onClear}>Show all</Button>}
      >
        Every word must occur in a row. To match one field exactly, write it like name:web-1.
      </Empty>
    )
  }
  return (
    <Empty
      icon={iconOf(kind)}
      title={`No ${kind.plural} yet`}
      action={kind.managed && <CreateButton kind={kind} label={`${kind.verb ?? 'Create'} the first one`} />}
    >
      {kind.summary}
      {!kind.managed && ' Those made with other tools show up here.'}
    </Empty>
  )
}

function Pager({
  list,
  cursor,
  onMove,
}: {
  list?: ResourceList
  cursor?: string
  onMove: (cursor?: string) => void
}) {
  // Cursors only lead forward, so the way back is remembered. A shared link has none, and goes to the start.
  const [before, setBefore] = useState<Record<string, string | undefined>>({})
  const next = list?.nextCursor
  if (!cursor && !next) return null
  function forward() {
    if (!next) return
    setBefore({ ...before, [next]: cursor })
    onMove(next)
  }
  return (
    <nav aria-label="Pages" className="flex justify-end gap-2">
      <Button
        disabled={cursor ? undefined : 'This is the first page.'}
        onClick={() => onMove(cursor && before[cursor])}
      >
        {!cursor || cursor in before ? 'Previous' : 'First page'}
      </Button>
      <Button disabled={next ? undefined : 'This is the last page.'} onClick={forward}>
        Next
      </Button>
    </nav>
  )
}
