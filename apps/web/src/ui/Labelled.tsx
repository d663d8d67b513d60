import { type ReactNode, useId } from 'react'

export interface ControlProps {
  id: string
  'aria-labelledby': string
  'aria-describedby': string
  'aria-invalid': boolean
}

interface Props {
  label: string
  /** Beside the label, and no part of the control's name. */
  aside?: ReactNode
  help?: string
  error?: string
  children: (control: ControlProps) => ReactNode
}

export function Labelled({ label, aside, help, error, children }: Props) {
  const id = useId()
  return (
    <div data-invalid={error && ''} className="min-w-0">
      <div className="mb-1.5 flex items-center justify-between gap-2">
        <label id={`${id}-label`} htmlFor={id} className="font-medium">
          {label}
        </label>
        {aside}
      </div>
      {children({
        id,
        'aria-labelledby': `${id}-label`,
        'aria-describedby': `${id}-notes`,
        'aria-invalid': Boolean(error),
      })}
      <div id={`${id}-notes`} className="text-xs *:mt-1.5">
        {error && <p className="font-medium wrap-anywhere text-bad">{error}</p>}
        {help && <p className="text-muted">{help}</p>}
      </div>
    </div>
  )
}
