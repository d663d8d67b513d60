import type { Kind, Operation } from '@sextant/resources'
import { useInfiniteQuery } from '@tanstack/react-query'

import { call } from '../../api/client.ts'
import { useScope } from '../../hooks/use-scope.ts'
import { OperationLine } from '../../operations/OperationLine.tsx'
import { OperationProgress } from '../../operations/OperationProgress.tsx'
import { FieldChanges } from '../../plan/FieldChanges.tsx'
import { Button } from '../../ui/Button.tsx'
import { Card } from '../../ui/Card.tsx'
import { Fold } from '../../ui/Fold.tsx'
import { QueryProblem } from '../../ui/Notice.tsx'
import { Skeleton } from '../../ui/Skeleton.tsx'

export function History({ kind, id }: { kind: Kind; id: string }) {
  const { scope } = useScope()
  const filter = { kind: kind.name, resourceId: id, limit: 20 }
  const query = useInfiniteQuery({
    queryKey: ['listOperations', scope, filter],
    queryFn: ({ pageParam }) => call('listOperations', scope, { query: { ...filter, cursor: pageParam } }),
    initialPageParam: '',
    getNextPageParam: (page) => page.nextCursor,
  })
  const operations = query.data?.pages.flatMap((page) => page.items)
  const ownChanges = ({ changes, results }: Operation) =>
    changes.filter(
      (change) =>
        change.kind === kind.name &&
        change.fields.length > 0 &&
        (change.id === id || results.some((result) => result.key === change.key && result.id === id)),
    )

  return (
    <Card title="History">
      {query.isPending && <Skeleton rows={2} />}
      {query.isError && (
        <div className="p-3">
          <QueryProblem query={query} />
        </div>
      )}
      {operations?.length === 0 && (
        <p className="p-4 text-muted">Nothing has been done to this {kind.label} through Sextant.</p>
      )}
      <div className="divide-y">
        {operations?.map((operation) => (
          <Fold
            key={operation.id}
            title={<OperationLine operation={operation} />}
            className="px-4 py-2.5 hover:bg-sunken"
          >
            <div className="space-y-3 px-4 pt-1 pb-4 sm:pl-15">
              {ownChanges(operation).map((change) => (
                <div key={change.key} className="rounded-lg border">
                  <FieldChanges change={change} />
                </div>
              ))}
              <OperationProgress operation={operation} />
            </div>
          </Fold>
        ))}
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
