import { Toast } from '@base-ui/react/toast'
import { X } from 'lucide-react'

import { buttonClass } from './Button.tsx'
import { ToneIcon } from './Status.tsx'

export const toastManager = Toast.createToastManager()

function ToastList() {
  return Toast.useToastManager().toasts.map((each) => (
    <Toast.Root key={each.id} toast={each} className="popup flex gap-2.5 p-3 data-limited:hidden">
      <ToneIcon tone={each.type === 'problem' ? 'bad' : 'good'} className="mt-0.5" />
      <div className="min-w-0 grow wrap-anywhere">
        <Toast.Title render={<p />} className="font-medium" />
        <Toast.Description className="text-muted" />
        <Toast.Action className={`${buttonClass('plain', 'small')} mt-2`} />
      </div>
      <Toast.Close
        aria-label="Dismiss"
        aria-hidden={false}
        className={`${buttonClass('quiet', 'smallIcon')} -my-0.5`}
      >
        <X />
      </Toast.Close>
    </Toast.Root>
  ))
}

/** On the left, and above the foot of a phone's screen, so that they never cover a panel's buttons. */
export function ToastViewport() {
  return (
    <Toast.Provider toastManager={toastManager}>
      <Toast.Portal>
        <Toast.Viewport className="fixed bottom-18 left-4 z-40 flex w-[min(22rem,100vw-2rem)] flex-col-reverse gap-2 lg:bottom-4">
          <ToastList />
        </Toast.Viewport>
      </Toast.Portal>
    </Toast.Provider>
  )
}
