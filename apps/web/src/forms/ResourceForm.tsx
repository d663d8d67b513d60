import type { ChangeRequest, FieldError, Inputs, Kind, Problem, Resource } from '@sextant/resources'
import { useMutation } from '@tanstack/react-query'
import { useEffect, useId, useRef, useState } from 'react'
import { type FieldErrors, FormProvider, set, useForm } from 'react-hook-form'

import { call, problemOf } from '../api/client.ts'
import { useScope, whyReadOnly } from '../hooks/use-scope.ts'
import { CloseButton, PanelFrame } from '../panel/PanelFrame.tsx'
import { PlanReview } from '../plan/PlanReview.tsx'
import { Button } from '../ui/Button.tsx'
import { Notice, ProblemNotice } from '../ui/Notice.tsx'
import { createLabel, nameOf } from '../util/words.ts'
import { DiscardGuard } from './DiscardGuard.tsx'
import { Fields } from './Fields.tsx'
import { FormFacts } from './form-facts.ts'
import { blankForm, controlAt, readForm, toForm } from './values.ts'

interface Props {
  kind: Kind
  /** The resource to edit. Without one, the form makes a new one. */
  resource?: Resource
  unsupported: Record<string, string>
  /** The values of an attempt that failed, and why it did. */
  typed?: Inputs
  failure?: Problem
}

function placeErrors(kind: Kind, errors: FieldError[]) {
  const placed: FieldErrors = {}
  const stray: string[] = []
  // Reversed, so that a control's first error is the one that stays.
  for (const { path, message } of errors.toReversed()) {
    const control = controlAt(kind.inputFields, path)
    if (control) set(placed, control, { type: 'check', message })
    else stray.unshift(message)
  }
  return { placed, stray }
}

export function ResourceForm({ kind, resource, unsupported, typed, failure }: Props) {
  const { scope, info } = useScope()
  const formId = useId()
  const element = useRef<HTMLFormElement>(null)
  // Fixed at opening: what others change meanwhile must not count as an edit, and be undone.
  const [initial] = useState(() => resource && toForm(kind.inputFields, resource.inputs))
  const [refusal, setRefusal] = useState(
    () => failure && { problem: failure, ...placeErrors(kind, failure.errors ?? []) },
  )

  const form = useForm<Inputs>({
    defaultValues: typed ?? initial ?? blankForm(kind),
    errors: refusal?.placed,
    shouldFocusError: false,
    resolver: (values) => {
      const { errors } = readForm(kind, values, initial)
      return errors.length > 0
        ? { values: {}, errors: placeErrors(kind, errors).placed }
        : { values, errors: {} }
    },
  })
  const { isDirty, submitCount } = form.formState

  const planning = useMutation({
    gcTime: 0,
    mutationFn: async (values: Inputs) => {
      const { inputs } = readForm(kind, values, initial)
      const changes: ChangeRequest[] = [
        { action: resource ? 'update' : 'create', kind: kind.name, id: resource?.id, inputs },
      ]
      return { request: changes, plan: await call('createPlan', scope, { body: { changes } }), values }
    },
    onMutate: () => setRefusal(undefined),
    onError: (error) => {
      const problem = problemOf(error)
      setRefusal({ problem, ...placeErrors(kind, problem.errors ?? []) })
    },
  })

  useEffect(() => {
    // A frame later, the folds that hold errors have opened.
    const frame = requestAnimationFrame(() => {
      const control = element.current?.querySelector<HTMLElement>(
        '[data-invalid] :is(input, textarea, select):not([type=file])',
      )
      if (control) control.focus()
      else element.current?.querySelector('[role=alert]')?.scrollIntoView({ block: 'center' })
    })
    return () => cancelAnimationFrame(frame)
  }, [submitCount, refusal])

  const guard = <DiscardGuard dirty={isDirty || typed !== undefined} />
  if (planning.data) {
    const { request, plan, values } = planning.data
    const panel = resource ? { edit: kind.name, id: resource.id } : { create: kind.name }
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
  const unreadable =
    resource?.gaps.flatMap(({ fields, reason }) => fields.map((name) => [name, reason])) ?? []
  const footer = (
    <>
      <p className="mr-auto text-muted max-sm:hidden">You see the plan before anything changes.</p>
      <CloseButton>Cancel</CloseButton>
      <Button type="submit" form={formId} variant="primary" disabled={readOnly} busy={planning.isPending}>
        {planning.isPending ? 'Planning…' : 'Review plan'}
      </Button>
    </>
  )
  return (
    <>
      {guard}
      <PanelFrame
        title={resource ? `Edit ${kind.label} ${nameOf(kind.name, resource)}` : createLabel(kind)}
        stage="Describe"
        footer={footer}
      >
        <form
          id={formId}
          ref={element}
          noValidate
          className="space-y-5"
          onSubmit={(event) => void form.handleSubmit((values) => planning.mutate(values))(event)}
        >
          {readOnly && <Notice tone="warning">{readOnly}</Notice>}
          {refusal && (
            <ProblemNotice problem={refusal.problem}>
              {refusal.stray
                .filter((message) => !refusal.problem.detail.includes(message))
                .map((message) => (
                  <p key={message}>{message}</p>
                ))}
            </ProblemNotice>
          )}
          <FormProvider {...form}>
            <FormFacts value={{ initial, disabled: { ...Object.fromEntries(unreadable), ...unsupported } }}>
              <Fields fields={kind.inputFields} />
            </FormFacts>
          </FormProvider>
        </form>
      </PanelFrame>
    </>
  )
}
