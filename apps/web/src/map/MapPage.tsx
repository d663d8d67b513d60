import { capitalize, type KindName, kinds, type Row } from '@sextant/resources'
import { useNavigate, useSearch } from '@tanstack/react-router'
import { Map as MapIcon, SearchX } from 'lucide-react'
import { useDeferredValue, useMemo } from 'react'

import { CreateButton } from '../actions/CreateButton.tsx'
import { refreshKind } from '../api/queries.ts'
import { useScope } from '../hooks/use-scope.ts'
import { useTitle } from '../hooks/use-title.ts'
import { links, SCOPE_PATH } from '../links.ts'
import { SetupButton } from '../networking/SetupButton.tsx'
import { SearchBox } from '../pages/list/SearchBox.tsx'
import { PageHeader } from '../pages/PageHeader.tsx'
import { Button } from '../ui/Button.tsx'
import { Empty } from '../ui/Empty.tsx'
import { Notice, RequestId } from '../ui/Notice.tsx'
import { Skeleton } from '../ui/Skeleton.tsx'
import { groupBy } from '../util/group-by.ts'
import { countOf } from '../util/words.ts'
import { Chip, Some } from './parts.tsx'
import { arrange, MAP_KINDS } from './topology.ts'
import { type Outage, useRows } from './use-rows.ts'
import { Zone } from './Zone.tsx'

const COUNTED = ['instance', 'cluster', 'volume', 'floatingIp'] as const

export function MapPage() {
  const { scope, info } = useScope()
  useTitle(`Map · ${info.project.name}`)
  const { q = '' } = useSearch({ from: `${SCOPE_PATH}/map` })
  const navigate = useNavigate()
  const show = (words?: string) => void navigate({ ...links.map(scope, { q: words }), replace: true })
  const filter = useDeferredValue(q.trim())
  const { rows, clusterOf, loading, complete, outages } = useRows()
  const { zones, ...loose } = useMemo(() => arrange(rows, clusterOf, filter), [rows, clusterOf, filter])

  // The cloud's outside networks are there before the project has anything.
  const isBare = MAP_KINDS.every((kind) => kind === 'subnet' || rows[kind].every(({ external }) => external))
  const isBlank = zones.length === 0 && Object.values(loose).every((some) => some.length === 0)
  const unread = [...loading, ...outages.flatMap(({ kind, stale }) => (stale ? [] : kind))]
  const routesKnown = !unread.some((kind) => kinds[kind].service === 'network')
  const summary = COUNTED.filter((kind) => rows[kind].length > 0).map((kind) =>
    countOf(kind, rows[kind].length),
  )

  function content() {
    if ((isBare || isBlank) && loading.length > 0) return <Skeleton rows={8} />
    if (isBare && outages.length === 0) {
      return (
        <Empty icon={MapIcon} title="Nothing to map yet" action={<SetupButton variant="primary" />}>
          Start with a network and a router to the outside. Instances, volumes and clusters show up here as
          they are made.
        </Empty>
      )
    }
    if (isBlank && filter) {
      return (
        <Empty
          icon={SearchX}
          title="Nothing matches"
          action={<Button onClick={() => show()}>Show all</Button>}
        >
          The filter looks at names, addresses and statuses.
        </Empty>
      )
    }
    return (
      <div className="space-y-6">
        {zones.map((zone) => (
          <Zone key={zone.outside?.id ?? ''} zone={zone} filtered={filter !== ''} routesKnown={routesKnown} />
        ))}
        <Shelf title="Clusters with no instance on the map" kind="cluster" rows={loose.clusters} />
        <Shelf
          title={unread.includes('instance') ? 'Volumes' : 'Unattached volumes'}
          kind="volume"
          rows={loose.volumes}
        />
        <Shelf title="Other floating IPs" kind="floatingIp" rows={loose.floatingIps} />
      </div>
    )
  }

  return (
    <>
      <PageHeader title="Map">
        {routesKnown && !isBare && rows.network.every(({ external }) => external) && <SetupButton />}
        <CreateButton kind={kinds.instance} variant={isBare ? undefined : 'primary'} />
      </PageHeader>
      <div className="flex flex-wrap items-center justify-between gap-x-4 gap-y-2">
        <SearchBox label="Filter the map" value={q} onChange={(words) => show(words || undefined)} />
        <output className="text-muted tabular-nums">
          {summary.join(' · ')}
          {summary.length > 0 && (!complete || loading.length > 0) && ' so far…'}
        </output>
      </div>
      {groupBy(outages, ({ kind }) => kinds[kind].service).map(([service, some]) => (
        <OutageNotice key={service} outages={some} />
      ))}
      {content()}
    </>
  )
}

function OutageNotice({ outages }: { outages: Outage[] }) {
  const { scope } = useScope()
  const what = new Intl.ListFormat('en').format(outages.map(({ kind }) => kinds[kind].plural))
  const state = outages.every(({ stale }) => stale) ? 'may be out of date' : 'cannot be read'
  const problem = outages[0]?.problem
  return (
    <Notice tone="warning" announce="status" title={`${capitalize(what)} ${state}`}>
      <p>{problem?.detail}</p>
      {problem?.requestId && <RequestId id={problem.requestId} />}
      <Button
        size="small"
        className="mt-1"
        onClick={() => outages.forEach(({ kind }) => refreshKind(scope, kind))}
      >
        Try again
      </Button>
    </Notice>
  )
}

function Shelf({ title, kind, rows }: { title: string; kind: KindName; rows: Row[] }) {
  if (rows.length === 0) return null
  return (
    <section aria-label={title} className="rounded-xl border border-dashed border-edge p-3">
      <h2 className="mb-2 font-semibold text-muted">{title}</h2>
      <ul className="flex flex-wrap items-center gap-1.5">
        <Some items={rows} first={24}>
          {(row) => <Chip key={row.id} kind={kind} row={row} />}
        </Some>
      </ul>
    </section>
  )
}
