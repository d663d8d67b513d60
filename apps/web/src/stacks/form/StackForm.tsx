import type { Resource } from '@sextant/resources'
import { useQuery } from '@tanstack/react-query'
import { type ReactNode, useId, useMemo, useState } from 'react'

import { presentResourceQuery } from '../../api/queries.ts'
import { Fields } from '../../forms/Fields.tsx'
import { FormFacts } from '../../forms/form-facts.ts'
import { PlanForm } from '../../forms/PlanForm.tsx'
import type { FormProps } from '../../forms/ResourceForm.tsx'
import { useScope } from '../../hooks/use-scope.ts'
import { PanelFrame } from '../../panel/PanelFrame.tsx'
import { Skeleton } from '../../ui/Skeleton.tsx'
import { createLabel } from '../../util/words.ts'
import { ParameterFields } from './ParameterFields.tsx'
import { GENERAL, type StackReader, stackReader } from './read.ts'
import { TemplateField } from './TemplateField.tsx'
import { useDraft } from './use-draft.ts'

type Props = FormProps & { resource?: Resource }

/** A stack that failed to be made is still there and holds its name, so the next attempt is an update of it. */
export function StackForm(props: Props) {
  const { kind, resource, typed, failed } = props
  const left = resource || !typed ? undefined : failed?.results.find((each) => each.kind === kind.name)?.id
  const query = useQuery({
    ...presentResourceQuery(useScope().scope, kind.name, left ?? ''),
    enabled: Boolean(left),
  })
  if (!left) return <Form {...props} />
  if (query.isFetchedAfterMount || query.isError)
    return <Form {...props} resource={query.isError ? undefined : query.data} />
  return (
    <PanelFrame title={createLabel(kind)}>
      <Skeleton rows={6} />
    </PanelFrame>
  )
}

function Form(props: Props) {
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
