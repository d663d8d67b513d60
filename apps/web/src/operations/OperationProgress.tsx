import { isFinished, type Operation, type Step, type Tone } from '@sextant/resources'
import { useMutation } from '@tanstack/react-query'
import { Link } from '@tanstack/react-router'
import { Circle } from 'lucide-react'

import { call, problemOf } from '../api/client.ts'
import { storeOperation } from '../api/queries.ts'
import { useScope } from '../hooks/use-scope.ts'
import { links } from '../links.ts'
import { Button, buttonClass } from '../ui/Button.tsx'
import { Notice, ProblemNotice, RequestId } from '../ui/Notice.tsx'
import { ToneIcon } from '../ui/Status.tsx'
import { labelOf } from '../util/words.ts'
import { RefName } from '../values/RefName.tsx'
import { useFollow } from './use-follow.ts'

const STEP_TONES: Record<Step['status'], Tone | undefined> = {
  pending: undefined,
  running: 'busy',
  succeeded: 'good',
  failed: 'bad',
  skipped: 'idle',
}

/** Where an operation stands, and what can be done about it. */
export function OperationProgress({ operation }: { operation: Operation }) {
  return (
    <div className="space-y-3">
      {operation.error && <ProblemNotice problem={operation.error} />}
      {operation.steps.length === 0 && (
        <p className="text-muted">This concerns Sextant’s own records, and asks nothing of the cloud.</p>
      )}
      <ol aria-label="Steps" className="space-y-2 empty:hidden">
        {operation.steps.map((step) => (
          <StepLine key={step.id} step={step} reported={operation.error?.detail} />
        ))}
      </ol>
      {isFinished(operation.status) ? (
        operation.status !== 'succeeded' && <Aftermath operation={operation} />
      ) : (
        <Controls operation={operation} />
      )}
    </div>
  )
}

function StepLine({ step, reported }: { step: Step; reported?: string }) {
  const tone = STEP_TONES[step.status]
  return (
    <li className="flex gap-2.5">
      {tone ? <ToneIcon tone={tone} className="mt-0.5" /> : <Circle className="mt-0.5 text-edge" />}
      <div className="relative flex min-w-0 grow flex-wrap justify-between gap-x-4 wrap-anywhere">
        <span className={tone && tone !== 'idle' ? undefined : 'text-muted'}>
          {step.label}
          <span className="sr-only">: {step.status}</span>
        </span>
        {step.requestId && <RequestId id={step.requestId} brief />}
        {step.error && step.error.detail !== reported && (
          <p className="w-full text-bad">{step.error.detail}</p>
        )}
      </div>
    </li>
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
