import { useBlocker } from '@tanstack/react-router'

import { Confirm } from '../ui/Modal.tsx'

/** Closing the panel is a navigation, so this also covers Escape, the backdrop and the back button. */
export function DiscardGuard({ dirty }: { dirty: boolean }) {
  const blocker = useBlocker({ shouldBlockFn: () => true, disabled: !dirty, withResolver: true })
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
