import type { Inputs, Kind, Operation, Problem, Resource } from '@sextant/resources'
import { type ReactNode, useState } from 'react'
import { useFormContext, useWatch } from 'react-hook-form'

import { fixedInputs } from '../actions/limits.ts'
import { Button } from '../ui/Button.tsx'
import { Notice } from '../ui/Notice.tsx'
import { createLabel, nameOf } from '../util/words.ts'
import { copyOf } from './copies.ts'
import { Fields } from './Fields.tsx'
import { FormFacts } from './form-facts.ts'
import { InUse } from './InUse.tsx'
import { afterFailure, alongOf, type AlongValues, blankAlong, readAlong } from './make-along.ts'
import { NewOrExisting } from './NewOrExisting.tsx'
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

interface EditProps extends FormProps {
  resource?: Resource
  /** The names that a copy should not have. */
  taken?: string[]
}

/** Edits `resource`, or makes a new one without it. An edit can turn into the making of a copy. */
export function ResourceForm({ taken = [], ...props }: EditProps) {
  const { kind, resource, unsupported } = props
  const [copy, setCopy] = useState<Inputs>()
  if (copy) return <Form key="copy" kind={kind} presets={{}} unsupported={unsupported} typed={copy} />
  if (!resource || !kind.copyable) return <Form {...props} />
  const saveCopy = (values: Inputs) => setCopy({ ...blankForm(kind), ...copyOf(values, taken) })
  return <Form {...props} onCopy={saveCopy} />
}

function Form(props: EditProps & { onCopy?: (values: Inputs) => void }) {
  const { kind, presets, unsupported, typed, failed, onCopy } = props
  // Fixed at opening: what others change meanwhile must not count as an edit, and be undone.
  const [resource] = useState(props.resource)
  const initial = resource && toForm(kind.inputFields, { ...resource.inputs, ...resource.shared })
  const unreadable =
    resource?.gaps.flatMap(({ fields, reason }) => fields.map((name) => [name, reason])) ?? []
  const fixed = resource && fixedInputs(kind, resource.outputs)
  const disabled = { ...Object.fromEntries(unreadable), ...unsupported }
  // Its reason tells one to upload a file, which is no advice for an image that exists.
  const moot = resource && unsupported.imageSourceUrl && 'imageSourceUrl'
  const along = resource ? undefined : alongOf(kind, presets)
  const inUse =
    resource &&
    onCopy &&
    ((problem?: Problem) => (
      <InUse kind={kind} id={resource.id} problem={problem}>
        <SaveCopy onCopy={onCopy} />
      </InUse>
    ))
  return (
    <FormFacts value={{ initial, disabled, prefilled: typed !== undefined }}>
      <PlanForm
        kind={kind}
        title={resource ? `Edit ${kind.label} ${nameOf(kind.name, resource)}` : createLabel(kind)}
        panel={resource ? { edit: kind.name, id: resource.id } : { create: kind.name }}
        start={initial ?? { ...blankForm(kind, presets), ...(along && blankAlong(along)) }}
        typed={typed && along ? { ...blankAlong(along), ...afterFailure(along, typed, failed) } : typed}
        failure={failed?.error ?? undefined}
        read={(values) =>
          along ? readAlong(kind, along, values) : readResource(kind, values, resource, initial)
        }
        inUse={inUse}
      >
        {fixed && <Notice tone="idle">{fixed.reason}</Notice>}
        <Fields
          fields={fixed?.open ?? kind.inputFields.filter(({ name }) => name !== moot)}
          around={
            along && { [along.field.name]: (picker) => <MakeAlong kind={along.kind} picker={picker} /> }
          }
        />
      </PlanForm>
    </FormFacts>
  )
}

function MakeAlong({ kind, picker }: { kind: Kind; picker: ReactNode }) {
  const { setValue } = useFormContext<AlongValues>()
  const isNew = useWatch<AlongValues, 'along.wanted'>({ name: 'along.wanted' })
  const toggle = () => setValue('along.wanted', !isNew, { shouldDirty: true })
  return (
    <NewOrExisting
      label={kind.label}
      offer={createLabel(kind)}
      isNew={isNew}
      onToggle={toggle}
      picker={picker}
    >
      <Fields fields={kind.inputFields} under="along.inputs" />
    </NewOrExisting>
  )
}

function SaveCopy({ onCopy }: { onCopy: (values: Inputs) => void }) {
  const { getValues } = useFormContext()
  return (
    <Button size="small" className="mt-1" onClick={() => onCopy(getValues())}>
      Save as a copy
    </Button>
  )
}
