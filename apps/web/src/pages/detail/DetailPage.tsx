import { capitalize, type Kind, type Resource } from '@sextant/resources'
import { useQuery } from '@tanstack/react-query'
import { Link, useParams } from '@tanstack/react-router'
import { Bookmark, ChevronLeft, Lock, Trash2 } from 'lucide-react'

import { ActionsMenu } from '../../actions/ActionsMenu.tsx'
import { isGone, resourceQuery } from '../../api/queries.ts'
import { useScope } from '../../hooks/use-scope.ts'
import { useTitle } from '../../hooks/use-title.ts'
import { links, SCOPE_PATH } from '../../links.ts'
import { DriftNotice } from '../../state/DriftNotice.tsx'
import { useTracking } from '../../state/use-tracking.ts'
import { Badge } from '../../ui/Badge.tsx'
import { Empty } from '../../ui/Empty.tsx'
import { QueryProblem } from '../../ui/Notice.tsx'
import { Skeleton, WordSkeleton } from '../../ui/Skeleton.tsx'
import { Status } from '../../ui/Status.tsx'
import { onDemand } from '../../util/on-demand.ts'
import { nameOf } from '../../util/words.ts'
import { KindGate } from '../KindGate.tsx'
import { PageHeader } from '../PageHeader.tsx'
import { Extras } from './extras/Extras.tsx'
import { Facts } from './Facts.tsx'
import { History } from './History.tsx'
import { ManagedBy } from './ManagedBy.tsx'
import { Related } from './Related.tsx'
import { useFreshAddresses } from './use-fresh-addresses.ts'
import { usePreview } from './use-preview.ts'

const loading = <Skeleton rows={7} />
const DASHBOARDS = {
  cluster: onDemand(() => import('../../clusters/ClusterDashboard.tsx')).part(
    (module) => module.ClusterDashboard,
    loading,
  ),
  stack: onDemand(() => import('../../stacks/page/StackDashboard.tsx')).part(
    (module) => module.StackDashboard,
    loading,
  ),
}

export function DetailPage() {
  const { kind: name, id } = useParams({ from: `${SCOPE_PATH}/$kind/$id` })
  return <KindGate name={name}>{(kind) => <Detail key={`${name}/${id}`} kind={kind} id={id} />}</KindGate>
}

function Detail({ kind, id }: { kind: Kind; id: string }) {
  const { scope } = useScope()
  const query = useQuery(resourceQuery(scope, kind.name, id))
  const preview = usePreview(kind, id, query.isPending)
  const known = query.data ?? preview
  // A dashboard has buttons that work from the resource, and so waits for the live one.
  const resource = useFreshAddresses(kind, kind.dashboard ? query.data : known)
  const Lead = kind.dashboard ? DASHBOARDS[kind.dashboard] : Facts
  const gone = isGone(query)
  const hasHistoryTab = kind.dashboard === 'stack' && resource && !gone
  const name = known && nameOf(kind.name, known)
  useTitle(
    query.isPending && !known ? undefined : `${name ?? capitalize(kind.label)} · ${capitalize(kind.plural)}`,
  )

  return (
    <>
      <Link
        {...links.list(scope, kind.name)}
        activeOptions={{ exact: true }}
        className="mb-1 -ml-1 inline-flex h-6 items-center gap-0.5 rounded-sm text-muted hover:text-ink"
      >
        <ChevronLeft />
        All {kind.plural}
      </Link>
      {gone ? (
        <>
          <Empty as="h1" icon={Trash2} title={name ? `${name} was deleted` : `No such ${kind.label}`}>
            {name ? 'It is no longer in the cloud.' : 'It was deleted, or it belongs to another project.'}
          </Empty>
          <DriftNotice kind={kind.name} id={id} />
        </>
      ) : (
        <>
          {known ? (
            <Header kind={kind} resource={known} live={!preview} />
          ) : (
            <PageHeader title={query.isError ? capitalize(kind.label) : <WordSkeleton />} />
          )}
          {query.isError && <QueryProblem query={query} />}
          {query.isPending && !resource && loading}
          {resource && (
            <>
              <ManagedBy kind={kind} resource={resource} />
              {query.data && <DriftNotice kind={kind.name} id={id} inputs={query.data.inputs} />}

              <Lead kind={kind} resource={resource} />

              <Related kind={kind} resource={resource} />
              <Extras slot="card" kind={kind} resource={resource} />
            </>
          )}
        </>
      )}
      {(kind.managed || kind.actions) && !query.isPending && !hasHistoryTab && (
        <History kind={kind} id={id} exists={query.isSuccess} />
      )}
    </>
  )
}

function Header({ kind, resource, live }: { kind: Kind; resource: Resource; live: boolean }) {
  const { inputs, outputs, ...identity } = resource
  const { tracked = live ? resource.tracked : undefined, isProtected = resource.protected } = useTracking(
    kind.name,
    resource.id,
  )
  const marks = (
    <>
      {resource.status && <Status status={resource.status} task={resource.task} />}
      {tracked && (
        <Badge title="Sextant remembers what was asked for, and tells you when the cloud differs.">
          <Bookmark className="size-3" />
          Tracked
        </Badge>
      )}
      {tracked === false && kind.managed && (
        <Badge title="Adopt it, and Sextant tells you when something else changes it.">Not tracked</Badge>
      )}
      {isProtected && (
        <Badge tone="busy" title="Sextant refuses to delete, rebuild or replace it.">
          <Lock className="size-3" />
          Protected
        </Badge>
      )}
    </>
  )
  return (
    <PageHeader title={nameOf(kind.name, resource)} beside={marks}>
      {live ? (
        <ActionsMenu kind={kind} row={{ ...inputs, ...outputs, ...identity }} prominent />
      ) : (
        <span className="flex h-8 items-center">
          <WordSkeleton />
        </span>
      )}
    </PageHeader>
  )
}
