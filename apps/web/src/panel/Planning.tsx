import type { Plan, Problem } from '@sextant/resources'
import { useQuery } from '@tanstack/react-query'
import { type ReactNode, useId } from 'react'

import { problemOf } from '../api/client.ts'
import { PlanReview } from '../plan/PlanReview.tsx'
import { changesNothing } from '../plan/Verdict.tsx'
import { QueryProblem } from '../ui/Notice.tsx'
import { Skeleton } from '../ui/Skeleton.tsx'
import { CloseButton, PanelFrame } from './PanelFrame.tsx'

interface Props {
  title: string
  makePlan: () => Promise<Plan>
  /** Why there is nothing to do, should that be so. */
  idle?: string
  /** A fuller account of a refusal. */
  explain?: (problem: Problem) => ReactNode
}

/** Makes a plan, and shows it for review. */
export function Planning({ title, makePlan, idle, explain }: Props) {
  // Planning changes nothing, so it can run on opening. Each opening gets a plan of its own.
  const query = useQuery({ queryKey: ['plan', useId()], queryFn: makePlan, staleTime: Infinity, gcTime: 0 })
  const plan = query.data
  const back = <CloseButton>{plan && changesNothing(plan) ? 'Close' : 'Cancel'}</CloseButton>
  if (plan)
    return (
      <PlanReview
        request={makePlan}
        plan={plan.changes.length > 0 ? plan : { ...plan, title }}
        idle={idle}
        back={back}
      />
    )
  return (
    <PanelFrame title={title} stage="Review" footer={back}>
      {query.isError ? (
        (explain?.(problemOf(query.error)) ?? <QueryProblem query={query} />)
      ) : (
        <>
          <p className="text-muted">Reading the cloud. This changes nothing.</p>
          <Skeleton rows={5} />
        </>
      )}
    </PanelFrame>
  )
}
