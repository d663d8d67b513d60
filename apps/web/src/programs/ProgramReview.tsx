import type { Plan } from '@sextant/resources'

import { CloseButton, Drawer } from '../panel/PanelFrame.tsx'
import { PlanReview } from '../plan/PlanReview.tsx'

interface Props {
  plan: Plan
  replan: () => Promise<Plan>
  onClose: () => void
}

/** Looks like the side panel, but has no address: the program that it reviews is only in memory. */
export function ProgramReview({ plan, replan, onClose }: Props) {
  return (
    <Drawer onClose={onClose}>
      <PlanReview
        request={replan}
        idle="The cloud matches the program already."
        plan={plan}
        back={<CloseButton>Back</CloseButton>}
      />
    </Drawer>
  )
}
