import type { ChangeRequest, Kind } from '@sextant/resources'
import { useQuery } from '@tanstack/react-query'

import { call, problemOf } from '../api/client.ts'
import { InUse } from '../forms/InUse.tsx'
import { useScope } from '../hooks/use-scope.ts'
import { PlanReview } from '../plan/PlanReview.tsx'
import { QueryProblem } from '../ui/Notice.tsx'
import { Skeleton } from '../ui/Skeleton.tsx'
import { CloseButton, PanelFrame } from './PanelFrame.tsx'

interface Props {
  title: string
  kind: Kind
  ids: string[]
  /** What is done to each of them. */
  change: Pick<ChangeRequest, 'action' | 'options'>
}

/** The review of a change that needs no form. */
export function PlanPanel({ title, kind, ids, change }: Props) {
  const { scope } = useScope()
  const changes = ids.map((id): ChangeRequest => ({ ...change, kind: kind.name, id }))
  // Planning changes nothing, so it can run on opening. Each opening gets a plan of its own.
  const query = useQuery({
    queryKey: ['createPlan', scope, changes],
    queryFn: () => call('createPlan', scope, { body: { changes } }),
    staleTime: Infinity,
    gcTime: 0,
  })
  const cancel = <CloseButton>Cancel</CloseButton>
  const [id, ...more] = ids
  const problem = query.isError ? problemOf(query.error) : undefined
  const blocked = kind.copyable && problem?.code === 'inUse' && more.length === 0
  if (query.data) return <PlanReview request={changes} plan={query.data} back={cancel} />
  return (
    <PanelFrame title={title} stage="Review" footer={cancel}>
      {blocked && id ? (
        <InUse kind={kind} id={id} problem={problem} />
      ) : problem ? (
        <QueryProblem query={query} />
      ) : (
        <Skeleton rows={5} />
      )}
    </PanelFrame>
  )
}
