import { Dialog } from '@base-ui/react/dialog'
import type { Plan } from '@sextant/resources'

import { CloseButton } from '../panel/PanelFrame.tsx'
import { PlanReview } from '../plan/PlanReview.tsx'

interface Props {
  plan: Plan
  replan: () => Promise<Plan>
  onClose: () => void
}

/** Looks like the side panel, but has no address: the program that it reviews is only in memory. */
export function ProgramReview({ plan, replan, onClose }: Props) {
  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Portal>
        <Dialog.Backdrop className="backdrop" />
        <Dialog.Popup
          initialFocus={false}
          className="fixed inset-y-0 right-0 flex w-full max-w-160 flex-col border-l bg-page shadow-[0_0_40px_#00000024] transition duration-150 has-data-wide:max-w-240 starting:translate-x-6"
        >
          <PlanReview
            request={replan}
            idle="The cloud matches the program already."
            plan={plan}
            back={<CloseButton>Back</CloseButton>}
          />
        </Dialog.Popup>
      </Dialog.Portal>
    </Dialog.Root>
  )
}
