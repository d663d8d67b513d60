import { isSecret } from '@sextant/resources'
import { type ReactNode, use } from 'react'
import { get } from 'react-hook-form'

import { Button } from '../ui/Button.tsx'
import type { ControlProps } from '../ui/Labelled.tsx'
import { FormFacts } from './form-facts.ts'

interface Props {
  name: string
  control: ControlProps
  value: unknown
  /** What the control starts from, once the user asks to change the secret. */
  blank: unknown
  onChange: (value: unknown) => void
  children: ReactNode
}

/** A secret that is set cannot be shown, only kept or entered anew. */
export function UnlessSecret({ name, control, value, blank, onChange, children }: Props) {
  const stored: unknown = get(use(FormFacts).initial, name)
  if (isSecret(value)) {
    return (
      <div className="flex gap-2">
        <input {...control} readOnly value="Set, unchanged" className="control bg-sunken text-muted" />
        <Button onClick={() => onChange(blank)}>Change</Button>
      </div>
    )
  }
  return (
    <>
      {children}
      {isSecret(stored) && (
        <Button size="small" className="mt-2" onClick={() => onChange(stored)}>
          Keep the present value
        </Button>
      )}
    </>
  )
}
