import { isFinished, type Operation } from '@sextant/resources'
import { useMutation } from '@tanstack/react-query'
import { Link } from '@tanstack/react-router'
import { lazy, Suspense } from 'react'

import { isDrain } from '../admin/is-drain.ts'
import { call, problemOf } from '../api/client.ts'
import { storeOperation } from '../api/queries.ts'
import { useScope } from '../hooks/use-scope.ts'
import { links } from '../links.ts'
import { Button, buttonClass } from '../ui/Button.tsx'
import { Notice, ProblemNotice } from '../ui/Notice.tsx'
import { labelOf } from '../util/words.ts'
import { RefName } from '../values/RefName.tsx'
import { StepLine } from './StepLine.tsx'
import { useFollow } from './use-follow.ts'

const DrainProgress = lazy(async () => ({
  default: (await import('../admin/DrainProgress.tsx')).DrainProgress,
}))

/** Where an operation stands, and what can be done about it. */
export function OperationProgress({ operation }: { operation: Operation }) {
  return (
    <div className="space-y-3">
      {operation.error && <ProblemNotice problem={operation.error} />}
      {operation.steps.length === 0 && (
        <p className="text-muted">This concerns Sextant’s own records, and asks nothing of the cloud.</p>
      )}
      {isDrain(operation) ? (
        <Suspense>
          <DrainProgress operation={operation} />
        </Suspense>
      ) : (
        <ol aria-label="Steps" className="space-y-2 empty:hidden">
          {operation.steps.map((step) => (
            <StepLine key={step.id} step={step} reported={operation.error?.detail} />
          ))}
        </ol>
      )}
      {isFinished(operation.status) ? (
        operation.status !== 'succeeded' && !isDrain(operation) && <Aftermath operation={operation} />
      ) : (
        <Controls operation={operation} />
      )}
    </div>
  )
}

function Controls({ operation: { id, pause, author } }: { operation: Operation }) {
  const { scope, session, info } = useScope()
  const disabled = author.id === session.user.id ? undefined : (info.readOnly ?? undefined)
  const answer = useMutation({
    mutationFn: (choice: string | undefined) =>
      choice === undefined
        ? call('cancelOperation', { ...scope, id })
        : call('resumeOperation', { ...scope, id }, { body: { choice } }),
    onSuccess: (operation) => storeOperation(scope, operation),
  })
  const cancelling = answer.isSuccess && answer.variables === undefined
  return (
    <>
      {pause && (
        <Notice tone="warning" announce="status" title="Paused">
          <p>{pause.message}</p>
          <div className="flex flex-wrap gap-2 pt-1 empty:hidden">
            {pause.choices.map(({ choice, label }) => (
              <Button
                key={choice}
                size="small"
                className="h-auto min-h-7 shrink whitespace-normal!"
                disabled={disabled}
                busy={answer.isPending}
                onClick={() => answer.mutate(choice)}
              >
                {label}
              </Button>
            ))}
          </div>
        </Notice>
      )}
      {answer.isError && <ProblemNotice problem={problemOf(answer.error)} />}
      <Button
        size="small"
        disabled={disabled}
        busy={answer.isPending || cancelling}
        onClick={() => answer.mutate(undefined)}
      >
        {cancelling ? 'Stopping before the next step…' : 'Cancel operation'}
      </Button>
    </>
  )
}

function Aftermath({ operation: { id, changes, results, error } }: { operation: Operation }) {
  const draft = useFollow().draftOf(id)
  const made = results.flatMap((result) => {
    const change = changes.find(({ key }) => key === result.key)
    return change && change.id !== result.id ? [{ ...result, name: change.name }] : []
  })
  return (
    <>
      {made.length > 0 && (
        <div>
          <p className="eyebrow mb-1">Made, and kept</p>
          <ul aria-label="Made, and kept">
            {made.map((each) => (
              <li key={each.id}>
                The {labelOf(each.kind)} <RefName kind={each.kind} value={each.id} known={each.name} />
              </li>
            ))}
          </ul>
        </div>
      )}
      {error && error.remaining.length > 0 && (
        <div>
          <p className="eyebrow mb-1">Left to do</p>
          <ul aria-label="Left to do">
            {error.remaining.map((label, index) => (
              <li key={index}>{label}</li>
            ))}
          </ul>
        </div>
      )}
      {draft && (
        <Link {...links.panel({ ...draft.panel, retry: id })} className={buttonClass('primary')}>
          Back to the form
        </Link>
      )}
    </>
  )
}
