import type { Inputs, Kind, Problem } from '@sextant/resources'
import { useMutation } from '@tanstack/react-query'
import { Code } from 'lucide-react'
import { lazy, type ReactNode, Suspense, useEffect, useId, useRef, useState } from 'react'
import { FormProvider, useForm } from 'react-hook-form'

import { call, problemOf } from '../api/client.ts'
import { useScope, whyReadOnly } from '../hooks/use-scope.ts'
import type { PanelSearch } from '../links.ts'
import { CloseButton, PanelFrame } from '../panel/PanelFrame.tsx'
import { PlanReview } from '../plan/PlanReview.tsx'
import { Button } from '../ui/Button.tsx'
import { Notice, ProblemNotice } from '../ui/Notice.tsx'
import { Skeleton } from '../ui/Skeleton.tsx'
import { DiscardGuard } from './DiscardGuard.tsx'
import { fromServer, placeErrors, type Reading } from './parts.ts'

const FormCode = lazy(async () => ({ default: (await import('../code/FormCode.tsx')).FormCode }))

/** The server's summary names fields by their path in the request, which means nothing in a form. */
function withoutPaths(problem: Problem): Problem {
  const messages = problem.code === 'invalid' ? problem.errors?.map(({ message }) => message) : undefined
  return messages ? { ...problem, detail: [...new Set(messages)].join(' ') } : problem
}

interface Props {
  kind: Kind
  title: string
  /** The address of the form, to come back to after a failure. */
  panel: PanelSearch
  start: Inputs
  /** The values of an attempt that failed, and why it did. */
  typed?: Inputs
  failure?: Problem
  read: (values: Inputs) => Reading
  aside?: ReactNode
  /** Says what uses the resource, from the start, and takes over a refusal for that reason. */
  inUse?: (problem?: Problem) => ReactNode
  children: ReactNode
}

/** Takes a form from its values to a plan and its review, and brings refusals back to its controls. */
export function PlanForm(props: Props) {
  const { kind, title, panel, start, typed, failure, read, aside, inUse, children } = props
  const { scope, info } = useScope()
  const formId = useId()
  const element = useRef<HTMLFormElement>(null)
  const refusalOf = (problem: Problem, values: Inputs) => ({
    problem,
    ...placeErrors(fromServer(read(values).parts, problem.errors)),
  })
  const [refusal, setRefusal] = useState(() => failure && refusalOf(failure, typed ?? start))

  const [showsCode, setShowsCode] = useState(false)

  const form = useForm<Inputs>({
    defaultValues: typed ?? start,
    errors: refusal?.placed,
    shouldFocusError: false,
    resolver: (values) => {
      const { errors } = read(values)
      return errors.length > 0 ? { values: {}, errors: placeErrors(errors).placed } : { values, errors: {} }
    },
  })
  const { isDirty, submitCount } = form.formState

  const planning = useMutation({
    gcTime: 0,
    mutationFn: async ({ values, replace }: { values: Inputs; replace?: true }) => {
      const changes = read(values).parts.map(({ change }) => ({ ...change, replace }))
      return { request: changes, plan: await call('createPlan', scope, { body: { changes } }), values }
    },
    onMutate: () => setRefusal(undefined),
    onError: (error, { values }) => setRefusal(refusalOf(problemOf(error), values)),
  })
  const submit = (replace?: true) => form.handleSubmit((values) => planning.mutate({ values, replace }))

  useEffect(() => {
    // A frame later, the folds that hold errors have opened.
    const frame = requestAnimationFrame(() => {
      const find = (selector: string) => element.current?.querySelector<HTMLElement>(selector)
      const control = find(
        '[data-invalid] :is(input, textarea, select):not([type=file]):enabled, :is(input, select)[aria-invalid=true], [data-invalid][tabindex]',
      )
      const hasOffer = ['needsReplace', 'inUse'].includes(refusal?.problem.code ?? '')
      if (control && !hasOffer) control.focus()
      else find('[role=alert]')?.scrollIntoView({ block: 'center' })
    })
    return () => cancelAnimationFrame(frame)
  }, [submitCount, refusal])

  const guard = <DiscardGuard dirty={isDirty || typed !== undefined} />
  if (planning.data) {
    const { request, plan, values } = planning.data
    return (
      <>
        {guard}
        <PlanReview
          request={request}
          plan={plan}
          draft={{ panel, values }}
          back={<Button onClick={planning.reset}>Back</Button>}
        />
      </>
    )
  }

  const readOnly = whyReadOnly(info, kind)
  const blocked = inUse && refusal?.problem.code === 'inUse' ? refusal.problem : undefined
  const footer = (
    <div className="min-w-0 grow space-y-3">
      {showsCode && (
        <Suspense fallback={<Skeleton />}>
          <FormCode read={read} />
        </Suspense>
      )}
      <div className="flex items-center gap-2">
        <Button
          variant="quiet"
          className="mr-auto -ml-3"
          aria-expanded={showsCode}
          onClick={() => setShowsCode(!showsCode)}
        >
          <Code />
          <span className="max-sm:sr-only">Show as code</span>
        </Button>
        <p className="mr-2 text-xs text-muted max-sm:hidden">You see the plan before anything changes.</p>
        <CloseButton>Cancel</CloseButton>
        <Button type="submit" form={formId} variant="primary" disabled={readOnly} busy={planning.isPending}>
          {planning.isPending ? 'Planning…' : 'Review plan'}
        </Button>
      </div>
    </div>
  )
  return (
    <>
      {guard}
      <FormProvider {...form}>
        <PanelFrame title={title} stage="Describe" footer={footer} aside={aside}>
          <form
            id={formId}
            ref={element}
            noValidate
            className="space-y-5"
            onSubmit={(event) => void submit()(event)}
          >
            {readOnly && <Notice tone="warning">{readOnly}</Notice>}
            {inUse?.(blocked)}
            {refusal && !blocked && (
              <ProblemNotice problem={withoutPaths(refusal.problem)}>
                {refusal.stray
                  .filter((message) => !refusal.problem.detail.includes(message))
                  .map((message) => (
                    <p key={message}>{message}</p>
                  ))}
                {refusal.problem.code === 'needsReplace' && (
                  <Button size="small" className="mt-1" onClick={() => void submit(true)()}>
                    Replace it instead
                  </Button>
                )}
              </ProblemNotice>
            )}
            {children}
          </form>
        </PanelFrame>
      </FormProvider>
    </>
  )
}
