import { useIsMutating } from '@tanstack/react-query'
import { useBlocker } from '@tanstack/react-router'

import { Confirm } from '../ui/Modal.tsx'

/** Closing the panel is a navigation, so this also covers Escape, the backdrop and the back button. */
export function DiscardGuard({ dirty }: { dirty: boolean }) {
  // Once the plan is on its way, closing discards nothing.
  const applying = useIsMutating({ mutationKey: ['applyPlan'] }) > 0
  const blocker = useBlocker({ shouldBlockFn: () => true, disabled: !dirty || applying, withResolver: true })
  if (blocker.status !== 'blocked') return null
  return (
    <Confirm
      title="Discard what you typed?"
      verb="Discard"
      cancel="Keep editing"
      onClose={blocker.reset}
      onConfirm={blocker.proceed}
    >
      Nothing has been applied.
    </Confirm>
  )
}
