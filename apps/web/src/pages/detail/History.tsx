import { capitalize, type Kind } from '@sextant/resources'
import { useQuery } from '@tanstack/react-query'
import { Link } from '@tanstack/react-router'

import { useOperations } from '../../activity/use-operations.ts'
import { problemOf } from '../../api/client.ts'
import { actionLogQuery } from '../../api/queries.ts'
import { useScope } from '../../hooks/use-scope.ts'
import { links } from '../../links.ts'
import { OperationLine } from '../../operations/OperationLine.tsx'
import { Button } from '../../ui/Button.tsx'
import { Card } from '../../ui/Card.tsx'
import { Fold } from '../../ui/Fold.tsx'
import { QueryProblem } from '../../ui/Notice.tsx'
import { Skeleton } from '../../ui/Skeleton.tsx'
import { ToneIcon } from '../../ui/Status.tsx'
import { Time } from '../../ui/Time.tsx'
import { onDemand } from '../../util/on-demand.ts'
import { type LogEntry, timelineOf } from './timeline.ts'

const HistoryDetails = onDemand(() => import('./HistoryDetails.tsx')).part(
  (module) => module.HistoryDetails,
  <Skeleton rows={2} />,
)

export function History({ kind, id, exists }: { kind: Kind; id: string; exists: boolean }) {
  const { scope, session } = useScope()
  const { query, operations } = useOperations({ kind: kind.name, resourceId: id }, 20)
  const log = useQuery({
    ...actionLogQuery({ ...scope, kind: kind.name, id }),
    enabled: exists && (kind.extras?.includes('actionLog') ?? false),
  })
  const timeline = operations && timelineOf(operations, log.data?.items ?? [], query.hasNextPage)
  const users = [session.user, ...(operations ?? []).map(({ author }) => author)]
  const all = operations && operations.length > 0 && (
    <Link
      {...links.activity(scope, { kind: kind.name, resourceId: id })}
      className="py-1 text-accent hover:underline"
    >
      Filter and export
    </Link>
  )

  return (
    <Card title="History" aside={all}>
      {query.isPending && <Skeleton rows={2} />}
      {query.isError && (
        <div className="p-3">
          <QueryProblem query={query} />
        </div>
      )}
      {timeline?.length === 0 && !log.isLoading && (
        <p className="p-4 text-muted">Nothing has been done to this {kind.label} through Sextant.</p>
      )}
      <div className="divide-y">
        {timeline?.map(({ operation, entry }) =>
          entry ? (
            <LogLine
              key={entry.requestId}
              entry={entry}
              user={users.find((each) => each.id === entry.userId)?.name}
            />
          ) : (
            <Fold
              key={operation.id}
              title={<OperationLine operation={operation} />}
              className="px-4 py-2.5 hover:bg-sunken"
            >
              <HistoryDetails operation={operation} kind={kind.name} id={id} />
            </Fold>
          ),
        )}
        {exists && log.isError && (
          <p className="px-4 py-2.5 text-muted">
            The cloud’s own log is left out. {problemOf(log.error).detail}
          </p>
        )}
        {query.hasNextPage && (
          <div className="p-3">
            <Button size="small" busy={query.isFetchingNextPage} onClick={() => void query.fetchNextPage()}>
              Show older
            </Button>
          </div>
        )}
      </div>
    </Card>
  )
}

/** Something that the cloud was asked to do by another tool. */
function LogLine({
  entry: { action, requestId, userId, at, failed },
  user,
}: {
  entry: LogEntry
  user?: string
}) {
  const words = action.replaceAll(/[_-]|(?<=[a-z])(?=[A-Z])/g, ' ').toLowerCase()
  return (
    <div title={requestId} className="flex gap-2.5 py-2.5 pr-4 pl-9.5">
      <ToneIcon tone={failed ? 'bad' : 'good'} className="mt-0.5" />
      <p className="flex min-w-0 grow flex-wrap justify-between gap-x-4">
        <span>
          <span className="font-medium">{capitalize(words)}</span>{' '}
          <span className="text-muted">outside Sextant</span>
        </span>{' '}
        <span className="text-muted">
          {failed && <span className="text-bad">Failed · </span>}
          {user ?? (userId ? `User ${userId.slice(0, 8)}` : 'The cloud')}
          {at && (
            <>
              {' · '}
              <Time value={at} />
            </>
          )}
        </span>
      </p>
    </div>
  )
}
