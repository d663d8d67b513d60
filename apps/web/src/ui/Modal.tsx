import { Dialog } from '@base-ui/react/dialog'
import type { ReactNode } from 'react'

import { Button } from './Button.tsx'

interface Props {
  title: string
  onClose: () => void
  children: ReactNode
}

export function Modal({ title, onClose, children, buttons }: Props & { buttons: ReactNode }) {
  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Portal>
        <Dialog.Backdrop forceRender className="backdrop" />
        <Dialog.Popup className="popup fixed inset-x-4 top-[18vh] mx-auto max-h-[78vh] max-w-lg overflow-y-auto p-5">
          <Dialog.Title className="text-base font-semibold wrap-anywhere">{title}</Dialog.Title>
          <Dialog.Description render={<div />} className="mt-2 space-y-3">
            {children}
          </Dialog.Description>
          <div className="mt-5 flex justify-end gap-2">{buttons}</div>
        </Dialog.Popup>
      </Dialog.Portal>
    </Dialog.Root>
  )
}

export function Confirm({
  verb,
  cancel = 'Cancel',
  onConfirm,
  ...modal
}: Props & { verb: string; cancel?: string; onConfirm: () => void }) {
  const buttons = (
    <>
      <Button onClick={modal.onClose}>{cancel}</Button>
      <Button variant="danger" onClick={onConfirm}>
        {verb}
      </Button>
    </>
  )
  return <Modal {...modal} buttons={buttons} />
}
