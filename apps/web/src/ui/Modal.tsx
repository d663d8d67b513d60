import { Dialog } from '@base-ui/react/dialog'
import type { ReactNode } from 'react'

import { cx } from '../util/cx.ts'
import { Button } from './Button.tsx'

interface Props {
  title: string
  onClose: () => void
  children: ReactNode
}

/** `wide`: for content to work in, which is too long to be read out as the dialog's description. */
export function Modal({
  title,
  onClose,
  children,
  buttons,
  wide,
}: Props & { buttons: ReactNode; wide?: boolean }) {
  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Portal>
        <Dialog.Backdrop forceRender className="backdrop" />
        <Dialog.Popup
          className={cx(
            'popup fixed mx-auto overflow-y-auto',
            wide
              ? 'inset-x-2 top-[4dvh] max-h-[92dvh] max-w-4xl p-4 sm:p-5'
              : 'inset-x-4 top-[18vh] max-h-[78vh] max-w-lg p-5',
          )}
        >
          <Dialog.Title className="text-base font-semibold wrap-anywhere">{title}</Dialog.Title>
          {wide ? (
            <div className="mt-3 space-y-3">{children}</div>
          ) : (
            <Dialog.Description render={<div />} className="mt-2 space-y-3">
              {children}
            </Dialog.Description>
          )}
          <div className={cx('flex justify-end gap-2', wide ? 'mt-3' : 'mt-5')}>{buttons}</div>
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
