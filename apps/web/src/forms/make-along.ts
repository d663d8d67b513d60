/** A form may make, in the same plan, the resource that one of its fields refers to. */
import { type Field, findKind, type Inputs, type Kind, type Operation } from '@sextant/resources'

import { readResource, type Reading } from './parts.ts'
import { blankForm } from './values.ts'

const KEY = 'along'

export interface Along {
  field: Field
  kind: Kind
}

export interface AlongValues extends Inputs {
  along: { wanted: boolean; inputs: Inputs }
}

export function alongOf({ inputFields }: Kind, presets: Inputs): Along | undefined {
  const field = inputFields.find(({ name, makeable }) => makeable && !(name in presets))
  const kind = findKind(field?.ref?.kind ?? '')
  return field && kind && { field, kind }
}

export const blankAlong = ({ kind }: Along) => ({ along: { wanted: false, inputs: blankForm(kind) } })

/** Another attempt uses what the first one made. */
export function afterFailure({ field }: Along, typed: Inputs, failed?: Operation): Inputs {
  const made = failed?.results.find(({ key }) => key === KEY)
  return made
    ? { ...typed, [field.name]: made.id, along: { ...(typed as AlongValues).along, wanted: false } }
    : typed
}

export function readAlong(kind: Kind, along: Along, values: Inputs): Reading {
  const { wanted, inputs } = (values as AlongValues).along
  if (!wanted) return readResource(kind, values)
  const main = readResource(kind, { ...values, [along.field.name]: { $ref: KEY } })
  const { parts, errors } = readResource(along.kind, inputs)
  const under = (control?: string) => control && `along.inputs.${control}`
  return {
    parts: [
      ...main.parts,
      ...parts.map(({ change, controlAt }) => ({
        change: { ...change, key: KEY },
        controlAt: (path: string) => under(controlAt(path)),
      })),
    ],
    errors: [...main.errors, ...errors.map(({ path, message }) => ({ path: under(path) ?? '', message }))],
  }
}
