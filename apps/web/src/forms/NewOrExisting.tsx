import type { ReactNode } from 'react'

import { Button } from '../ui/Button.tsx'

interface Props {
  /** What is chosen or made, as written inside a sentence. */
  label: string
  /** What the button that starts a new one says. */
  offer: ReactNode
  isNew: boolean
  busy?: boolean
  onToggle: () => void
  picker: ReactNode
  /** The new one's fields. */
  children: ReactNode
}

/** A picker that gives way to the fields of a resource made on the spot. */
export function NewOrExisting({ label, offer, isNew, busy, onToggle, picker, children }: Props) {
  // One button in one place, so that it keeps the focus.
  return (
    <div className="relative">
      <Button
        size="small"
        variant="quiet"
        className="absolute -top-1.5 right-0 z-1 text-accent!"
        busy={busy}
        onClick={onToggle}
      >
        {isNew ? `Use an existing ${label}` : offer}
      </Button>
      {isNew ? (
        <fieldset className="min-w-0">
          <legend className="mb-1.5 font-medium">New {label}</legend>
          <div className="rounded-lg border bg-sunken p-3">{children}</div>
        </fieldset>
      ) : (
        picker
      )}
    </div>
  )
}
