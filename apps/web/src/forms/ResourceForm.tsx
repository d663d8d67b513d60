import type { Inputs, Kind, Operation, Resource } from '@sextant/resources'
import { useState } from 'react'

import { createLabel, nameOf } from '../util/words.ts'
import { Fields } from './Fields.tsx'
import { FormFacts } from './form-facts.ts'
import { readResource } from './parts.ts'
import { PlanForm } from './PlanForm.tsx'
import { blankForm, toForm } from './values.ts'

export interface FormProps {
  kind: Kind
  /** The inputs that a new resource's form starts with. */
  presets: Inputs
  unsupported: Record<string, string>
  /** The values of an attempt that failed, and its operation. */
  typed?: Inputs
  failed?: Operation
}

/** Edits `resource`, or makes a new one without it. */
export function ResourceForm(props: FormProps & { resource?: Resource }) {
  const { kind, presets, unsupported, typed, failed } = props
  // Fixed at opening: what others change meanwhile must not count as an edit, and be undone.
  const [resource] = useState(props.resource)
  const initial = resource && toForm(kind.inputFields, { ...resource.inputs, ...resource.shared })
  const unreadable =
    resource?.gaps.flatMap(({ fields, reason }) => fields.map((name) => [name, reason])) ?? []
  const disabled = { ...Object.fromEntries(unreadable), ...unsupported }
  return (
    <FormFacts value={{ initial, disabled, prefilled: typed !== undefined }}>
      <PlanForm
        kind={kind}
        title={resource ? `Edit ${kind.label} ${nameOf(kind.name, resource)}` : createLabel(kind)}
        panel={resource ? { edit: kind.name, id: resource.id } : { create: kind.name }}
        start={initial ?? blankForm(kind, presets)}
        typed={typed}
        failure={failed?.error ?? undefined}
        read={(values) => readResource(kind, values, resource, initial)}
      >
        <Fields fields={kind.inputFields} />
      </PlanForm>
    </FormFacts>
  )
}
