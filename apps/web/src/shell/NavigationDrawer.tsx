import { Dialog } from '@base-ui/react/dialog'
import { type ComponentProps, useState } from 'react'

import { Navigation } from './Navigation.tsx'

export function NavigationDrawer(trigger: ComponentProps<'button'>) {
  const [open, setOpen] = useState(false)
  return (
    <Dialog.Root open={open} onOpenChange={setOpen}>
      <Dialog.Trigger {...trigger} />
      <Dialog.Portal>
        <Dialog.Backdrop className="backdrop" />
        <Dialog.Popup
          aria-label="Navigation"
          className="fixed inset-y-0 left-0 w-64 border-r transition-transform duration-150 data-ending-style:-translate-x-full data-starting-style:-translate-x-full"
        >
          <Navigation onNavigate={() => setOpen(false)} />
          <Dialog.Close className="sr-only">Close</Dialog.Close>
        </Dialog.Popup>
      </Dialog.Portal>
    </Dialog.Root>
  )
}
