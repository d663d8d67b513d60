import { capitalize, isFinished } from '@sextant/resources'
import { useQuery } from '@tanstack/react-query'

import { operationQuery } from '../api/queries.ts'
import { useScope } from '../hooks/use-scope.ts'
import { OPERATION_TONES } from '../operations/OperationLine.tsx'
import { OperationProgress } from '../operations/OperationProgress.tsx'
import { isWorthShowing } from '../plan/ChangeDetails.tsx'
import { Changes } from '../plan/Changes.tsx'
import { Meter } from '../ui/Meter.tsx'
import { QueryProblem } from '../ui/Notice.tsx'
import { Skeleton } from '../ui/Skeleton.tsx'
import { Time } from '../ui/Time.tsx'
import { count } from '../util/words.ts'
import { CloseButton, PanelFrame } from './PanelFrame.tsx'

export function OperationPanel({ id }: { id: string }) {
  const query = useQuery(operationQuery(useScope().scope, id))
  const operation = query.data
  if (!operation) {
    return (
      <PanelFrame title="Operation">
        {query.isError ? <QueryProblem query={query} /> : <Skeleton />}
      </PanelFrame>
    )
  }
  const { status, steps } = operation
  const done = steps.filter((step) => step.status === 'succeeded').length
  const underWay = steps.filter((step) => step.status === 'running' || step.status === 'failed').length
  const footer = (
    <>
      {!isFinished(status) && <p className="mr-auto text-muted">It goes on if you close this.</p>}
      <CloseButton>Close</CloseButton>
    </>
  )
  return (
    <PanelFrame title={operation.title} stage="Apply" footer={footer}>
      <div>
        <div className="mb-2 flex flex-wrap justify-between gap-x-4 text-muted">
          <output>
            <span className="font-medium text-ink">{capitalize(status)}</span>
            {steps.length > 0 && ` · ${done} of ${count(steps.length, 'step')} done`}
          </output>
          <span>
            {operation.author.name} · <Time value={operation.createdAt} />
          </span>
        </div>
        <Meter
          share={status === 'succeeded' ? 1 : done / (steps.length || 1)}
          pending={underWay / (steps.length || 1)}
          tone={OPERATION_TONES[status]}
        />
      </div>
      <OperationProgress operation={operation} />
      <Changes changes={operation.changes.filter(isWorthShowing)} />
    </PanelFrame>
  )
}
