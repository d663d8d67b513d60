import type { Field, Inputs } from '@sextant/resources'
import { createContext } from 'react'

import type { ControlProps } from '../ui/Labelled.tsx'
import type { Inherited } from '../values/use-inherited.ts'

export const FormFacts = createContext<{
  /** In an edit, the values that the form opened with. */
  initial?: Inputs
  /** The form opened with choices already made, so a blank that it holds is meant. */
  prefilled?: boolean
  /** For each field that cannot be set, the reason. One in a list of blocks is named without the index. */
  disabled: Partial<Record<string, string>>
}>({ disabled: {} })

/** What every control is given. It never restates a rule of the field. */
export interface WidgetProps<Value = string> {
  field: Field
  /** Its path in the form. */
  name: string
  value: Value
  onChange: (value: Value) => void
  control: ControlProps
  inherited?: Inherited
}

/** What an empty control means. */
export function placeholderOf(field: Field): string | undefined {
  if (field.placeholder) return field.placeholder
  if (field.required) return undefined
  if (field.prompt || !field.chosenBy) return field.default?.toString()
  return field.chosenBy === 'template' ? 'From the template' : 'Chosen by the cloud'
}
