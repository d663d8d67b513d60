import type { Resource } from '@sextant/resources'
import { type ReactNode, useId, useMemo, useState } from 'react'

import { Fields } from '../../forms/Fields.tsx'
import { FormFacts } from '../../forms/form-facts.ts'
import { PlanForm } from '../../forms/PlanForm.tsx'
import type { FormProps } from '../../forms/ResourceForm.tsx'
import { createLabel } from '../../util/words.ts'
import { ParameterFields } from './ParameterFields.tsx'
import { GENERAL, type StackReader, stackReader } from './read.ts'
import { TemplateField } from './TemplateField.tsx'
import { useDraft } from './use-draft.ts'

export function StackForm(props: FormProps & { resource?: Resource }) {
  const { kind, presets, unsupported, typed, failed } = props
  // Fixed at opening: what others change meanwhile must not count as an edit, and be undone.
  const [reader] = useState(() => stackReader(props.resource, presets))
  const { resource, start, read } = reader
  return (
    <FormFacts value={{ initial: resource && start, disabled: unsupported, prefilled: true }}>
      <PlanForm
        kind={kind}
        title={resource ? `Edit ${kind.label} ${resource.name}` : createLabel(kind)}
        panel={resource ? { edit: kind.name, id: resource.id } : { create: kind.name }}
        start={start}
        typed={typed}
        failure={failed?.error ?? undefined}
        read={read}
      >
        <div data-wide className="space-y-8">
          <Contents reader={reader} />
          <Part title="Stack">
            <Fields fields={GENERAL.inputFields} />
          </Part>
        </div>
      </PlanForm>
    </FormFacts>
  )
}

function Contents({ reader }: { reader: StackReader }) {
  const editing = useDraft(reader)
  const { survey } = editing
  const at = useMemo(() => reader.circumstances(survey), [reader, survey])
  return (
    <>
      <Part title="Template">
        <TemplateField {...editing} reader={reader} />
      </Part>
      {survey.form && (
        <Part title="Parameters">
          <ParameterFields form={survey.form} at={at} />
        </Part>
      )}
    </>
  )
}

function Part({ title, children }: { title: string; children: ReactNode }) {
  const id = useId()
  return (
    <section aria-labelledby={id} className="space-y-3">
      <h3 id={id} className="text-base font-semibold">
        {title}
      </h3>
      {children}
    </section>
  )
}
