import { Dialog } from '@base-ui/react/dialog'
import { ChevronRight, X } from 'lucide-react'
import { type ReactNode, useEffect, useRef } from 'react'

import { buttonClass } from '../ui/Button.tsx'

const STAGES = ['Describe', 'Review', 'Apply'] as const

interface Props {
  title: string
  stage?: (typeof STAGES)[number]
  footer?: ReactNode
  /** Stands beside the content and stays in sight. The panel widens for it. */
  aside?: ReactNode
  children: ReactNode
}

/** Stays open while one frame follows another in it. */
export function Drawer({ onClose, children }: { onClose: () => void; children: ReactNode }) {
  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Portal>
        <Dialog.Backdrop className="backdrop" />
        <Dialog.Popup
          initialFocus={false}
          className="fixed inset-y-0 right-0 flex w-full max-w-160 flex-col border-l bg-page shadow-[0_0_40px_#00000024] transition duration-150 has-data-wide:max-w-240 starting:translate-x-6"
        >
          {children}
        </Dialog.Popup>
      </Dialog.Portal>
    </Dialog.Root>
  )
}

export function PanelFrame({ title, stage, footer, aside, children }: Props) {
  const body = useRef<HTMLDivElement>(null)
  // Each stage replaces the button that led to it. Never focus the next button: a held Enter would apply.
  useEffect(() => {
    const first = body.current?.querySelector<HTMLElement>('form input:enabled')
    ;(first ?? body.current)?.focus()
  }, [stage])

  return (
    <>
      <div className="flex items-center gap-4 border-b py-3 pr-3 pl-4 sm:pl-6">
        <Dialog.Title className="min-w-0 grow text-base font-semibold wrap-anywhere">{title}</Dialog.Title>
        {stage && (
          <ol aria-label="Stages" className="flex shrink-0 gap-1 text-xs text-muted max-sm:hidden">
            {STAGES.map((each, index) => (
              <li
                key={each}
                aria-current={each === stage && 'step'}
                className="flex items-center gap-1 aria-[current=step]:font-medium aria-[current=step]:text-accent"
              >
                {index > 0 && <ChevronRight className="size-3 text-muted" />}
                {each}
              </li>
            ))}
          </ol>
        )}
        <Dialog.Close aria-label="Close panel" className={buttonClass('quiet', 'icon')}>
          <X />
        </Dialog.Close>
      </div>
      <div
        ref={body}
        // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- A long plan must scroll by keyboard.
        tabIndex={0}
        className="relative grow space-y-5 overflow-y-auto p-4 outline-none sm:p-6"
      >
        {aside ? (
          <div
            data-wide
            className="grid grid-cols-1 items-start gap-x-8 gap-y-5 md:grid-cols-[minmax(0,1fr)_15rem]"
          >
            {children}
            <div className="md:sticky md:top-0">{aside}</div>
          </div>
        ) : (
          children
        )}
      </div>
      {footer && (
        <div className="flex items-center justify-end gap-2 border-t bg-sunken px-4 py-3 sm:px-6">
          {footer}
        </div>
      )}
    </>
  )
}

export function CloseButton({ children }: { children: string }) {
  return <Dialog.Close className={buttonClass()}>{children}</Dialog.Close>
}
