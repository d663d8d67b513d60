import { Dialog } from '@base-ui/react/dialog'
import type { ReactNode } from 'react'

import { buttonClass } from '../ui/Button.tsx'

export const CODE_HEIGHT = 'h-[max(10rem,min(36rem,92dvh-20rem))]'

interface Props {
  title: string
  onClose: () => void
  /** The button after Close. */
  action?: ReactNode
  children: ReactNode
}

export function CodeDialog({ title, onClose, action, children }: Props) {
  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Portal>
        <Dialog.Backdrop forceRender className="backdrop" />
        <Dialog.Popup className="popup fixed inset-x-2 top-[4dvh] mx-auto max-h-[92dvh] max-w-4xl space-y-3 overflow-y-auto p-4 sm:p-5">
          <Dialog.Title className="text-base font-semibold wrap-anywhere">{title}</Dialog.Title>
          {children}
          <div className="flex justify-end gap-2">
            <Dialog.Close className={buttonClass()}>Close</Dialog.Close>
            {action}
          </div>
        </Dialog.Popup>
      </Dialog.Portal>
    </Dialog.Root>
  )
}
