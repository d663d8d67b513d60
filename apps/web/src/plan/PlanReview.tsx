import { type ChangeRequest, findKind, type Operation, type Plan } from '@sextant/resources'
import { useMutation } from '@tanstack/react-query'
import { useNavigate, useParams } from '@tanstack/react-router'
import { lazy, type ReactNode, Suspense, useEffect, useState } from 'react'

import { call, problemOf } from '../api/client.ts'
import { useScope, whyReadOnly } from '../hooks/use-scope.ts'
import { links } from '../links.ts'
import { type Draft, useFollow } from '../operations/use-follow.ts'
import { PanelFrame } from '../panel/PanelFrame.tsx'
import { Button } from '../ui/Button.tsx'
import { Notice, ProblemNotice } from '../ui/Notice.tsx'
import { Changes } from './Changes.tsx'
import { QuotaChanges, QuotaWarning } from './QuotaChanges.tsx'
import { Section } from './Section.tsx'
import { changesNothing, Verdict } from './Verdict.tsx'
import { Warnings } from './Warnings.tsx'

const PlanCode = lazy(async () => ({ default: (await import('../code/PlanCode.tsx')).PlanCode }))

const OUTDATED: Partial<Record<string, string>> = {
  planStale: 'Something changed in the cloud since this was planned',
  planExpired: 'The plan had expired',
}

interface Props {
  /** What was asked for, or how to ask again, should the plan go out of date. */
  request: ChangeRequest[] | (() => Promise<Plan>)
  /** Why there is nothing to do, should that be so. */
  idle?: string
  plan: Plan
  draft?: Draft
  back: ReactNode
}

export function PlanReview({ request, plan: first, idle, draft, back }: Props) {
  const { scope, info } = useScope()
  const { follow } = useFollow()
  const navigate = useNavigate()
  const page = useParams({ strict: false })
  const [{ plan, outdated }, setPlanned] = useState<{ plan: Plan; outdated?: string }>({ plan: first })
  const [confirmed, setConfirmed] = useState<string[]>([])
  // Fetched now, so that Apply leads straight to it.
  useEffect(() => void import('../panel/OperationPanel.tsx').catch(() => undefined), [])

  const apply = useMutation({
    mutationKey: ['applyPlan'],
    mutationFn: async () => {
      try {
        return await call('applyPlan', { ...scope, id: plan.id }, { body: { confirm: confirmed } })
      } catch (error) {
        const reason = OUTDATED[problemOf(error).code]
        if (!reason) throw error
        setPlanned({
          plan: await (Array.isArray(request)
            ? call('createPlan', scope, { body: { changes: request } })
            : request()),
          outdated: reason,
        })
        // Consent was given to the old losses.
        setConfirmed([])
        return undefined
      }
    },
    onSuccess: (operation) => operation && follow(operation, draft),
  })

  function showProgress({ id }: Operation) {
    const doomed = plan.changes.find(
      (change) =>
        change.kind === page.kind && change.id === page.id && ['delete', 'replace'].includes(change.effect),
    )
    const options = { replace: true, ignoreBlocker: true }
    // The page behind the panel is about to stop existing.
    void (doomed
      ? navigate({ ...links.list(scope, doomed.kind, { operation: id }), ...options })
      : navigate({ ...links.panel({ operation: id }), ...options }))
  }

  const destructive = plan.changes.filter((change) => change.destructive)
  const unconfirmed = destructive.some(({ key }) => !confirmed.includes(key))
  // A reader may plan a program, but not apply it.
  const forbidden = plan.changes.some((change) => {
    const kind = findKind(change.kind)
    return change.effect !== 'none' && kind && whyReadOnly(info, kind)
  })
  const readOnly = forbidden ? info.readOnly : undefined
  const footer = (
    <>
      {!changesNothing(plan) && (
        <p className="mr-auto text-muted max-sm:hidden">Nothing has been changed yet.</p>
      )}
      {back}
      {!changesNothing(plan) && (
        <Button
          variant={destructive.length > 0 ? 'danger' : 'primary'}
          disabled={readOnly ?? (unconfirmed ? 'Accept each loss first.' : undefined)}
          busy={apply.isPending}
          className="min-w-24"
          onClick={({ detail: clicks }) => {
            // This button appears where “Review plan” was, in time for the second half of a double click.
            if (clicks > 1) return
            apply.mutate(undefined, { onSuccess: (operation) => operation && showProgress(operation) })
          }}
        >
          {apply.isPending ? 'Applying…' : 'Apply'}
        </Button>
      )}
    </>
  )

  return (
    // The key brings a new plan, or a refusal, into view at the top.
    <PanelFrame key={`${plan.id}/${apply.isError}`} title={plan.title} stage="Review" footer={footer}>
      {apply.isError && <ProblemNotice problem={problemOf(apply.error)} />}
      {outdated && (
        <Notice tone="warning" announce="alert" title={outdated}>
          <p>Nothing was applied. This is a fresh plan: read it again.</p>
        </Notice>
      )}
      <div className="space-y-3">
        <Verdict plan={plan} idle={idle} confirmed={confirmed} onConfirm={setConfirmed} />
        <QuotaWarning quota={plan.quota} />
        <Warnings plan={plan} />
      </div>
      <Changes changes={plan.changes} lossesShown />
      <Steps plan={plan} />
      <QuotaChanges quota={plan.quota} />
      {plan.changes.length > 0 && (
        <Suspense>
          <PlanCode planId={plan.id} />
        </Suspense>
      )}
    </PanelFrame>
  )
}

function Steps({ plan: { steps } }: { plan: Plan }) {
  if (steps.length === 0) return null
  return (
    <Section title="Steps">
      <ol className="space-y-1.5">
        {steps.map(({ id, label }, index) => (
          <li key={id} className="flex gap-2.5 wrap-anywhere">
            <span
              aria-hidden
              className="grid h-5 min-w-5 shrink-0 place-items-center rounded-full bg-hover px-1 text-xs text-muted tabular-nums"
            >
              {index + 1}
            </span>
            {label}
          </li>
        ))}
      </ol>
    </Section>
  )
}
