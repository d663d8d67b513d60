import { type Field, isEmpty, isSecret, nestedFields } from '@sextant/resources'
import { Plus, X } from 'lucide-react'
import { use } from 'react'
import { type FieldError, get, useController, useFieldArray, useFormState, useWatch } from 'react-hook-form'

import { EffectBadge } from '../plan/EffectBadge.tsx'
import { Button } from '../ui/Button.tsx'
import { Fold } from '../ui/Fold.tsx'
import { Labelled } from '../ui/Labelled.tsx'
import { FormFacts } from './form-facts.ts'
import { formFields, isChanged, toForm } from './values.ts'
import { Widget } from './widgets/Widget.tsx'

interface Props {
  field: Field
  name: string
}

/** The common fields, then a fold for each section. `under` is the path of the block that holds them. */
export function Fields({ fields, under }: { fields: Field[]; under?: string }) {
  const shown = formFields(fields).map((field) => ({
    field,
    name: under ? `${under}.${field.name}` : field.name,
  }))
  const sections = [...new Set(shown.flatMap(({ field }) => field.section ?? []))]
  const within = (section?: string) => shown.filter(({ field }) => field.section === section)
  return (
    <div className={under ? 'space-y-2' : 'space-y-5'}>
      {within(undefined).map((each) => (
        <AnyField key={each.name} {...each} />
      ))}
      {sections.length > 0 && (
        <div className={under ? undefined : 'divide-y border-y'}>
          {sections.map((title) => (
            <FormSection key={title} title={title} members={within(title)} nested={Boolean(under)} />
          ))}
        </div>
      )}
    </div>
  )
}

function FormSection({ title, members, nested }: { title: string; members: Props[]; nested: boolean }) {
  const { initial } = use(FormFacts)
  const { errors } = useFormState()
  const values: unknown[] = useWatch({ name: members.map(({ name }) => name) })
  // What was typed must be in sight when the user comes back from a review or a failure. So must a block's
  // own values, since they may not suit a change to the rest of it.
  const typed = members.some(({ field, name }, index) =>
    isChanged(field, values[index], initial?.[name] ?? toForm([field], {})[field.name]),
  )
  const invalid = members.some(({ name }) => get(errors, name))
  const heading = (
    <>
      <span className="shrink-0 font-medium">{title}</span>
      <span aria-hidden className="ml-auto truncate pl-4 text-xs leading-5 text-muted">
        {members.length > 1 && members.map(({ field }) => field.label).join(', ')}
      </span>
    </>
  )
  return (
    <Fold title={heading} reveal={typed} insist={invalid} className={nested ? 'py-1' : 'py-2.5'}>
      <div className={nested ? 'space-y-3 pt-1' : 'space-y-5 pt-1 pb-5'}>
        {members.map((each) => (
          <AnyField key={each.name} {...each} />
        ))}
      </div>
    </Fold>
  )
}

function AnyField({ field, name }: Props) {
  const reason = use(FormFacts).disabled[name]
  const shown = reason ? { ...field, help: reason } : field
  const hasBlocks = nestedFields(field.shape).length > 0 && !field.widget
  return (
    <fieldset role="none" disabled={Boolean(reason)} className="min-w-0">
      {hasBlocks ? <BlockField field={shown} name={name} /> : <ValueField field={shown} name={name} />}
    </fieldset>
  )
}

/** In an edit, what changing the field will do; in a new form, whether it can be left alone. */
function Aside({ field, name }: Props) {
  const { initial } = use(FormFacts)
  const value: unknown = useWatch({ name })
  if (!initial) {
    const optional = !field.required && !field.prompt && !field.section && field.default === undefined
    return optional && <span className="text-xs text-muted">Optional</span>
  }
  if (!field.effect) return null
  const released = field.chosenBy && field.shape.type !== 'list' && isEmpty(value)
  return (
    <span aria-live="polite" className="flex">
      {isChanged(field, value, initial[name]) && <EffectBadge effect={released ? 'local' : field.effect} />}
    </span>
  )
}

function ValueField({ field, name }: Props) {
  const { initial } = use(FormFacts)
  const { field: held, fieldState } = useController({ name })
  const stored: unknown = get(initial, name)
  return (
    <Labelled
      label={field.label}
      help={field.help}
      error={fieldState.error?.message}
      aside={<Aside field={field} name={name} />}
    >
      {(control) =>
        isSecret(held.value) ? (
          <div className="flex gap-2">
            <input {...control} readOnly value="Set, unchanged" className="control bg-sunken text-muted" />
            <Button onClick={() => held.onChange('')}>Change</Button>
          </div>
        ) : (
          <>
            <Widget field={field} name={name} value={held.value} onChange={held.onChange} control={control} />
            {isSecret(stored) && (
              <Button size="small" className="mt-2" onClick={() => held.onChange(stored)}>
                Keep the present value
              </Button>
            )}
          </>
        )
      }
    </Labelled>
  )
}

function BlockField({ field, name }: Props) {
  const error: FieldError | undefined = get(useFormState().errors, `${name}.root`)
  return (
    <Labelled
      label={field.label}
      help={field.help}
      error={error?.message}
      aside={<Aside field={field} name={name} />}
    >
      {(group) => (
        <fieldset {...group} className="min-w-0 space-y-2">
          {field.shape.type === 'list' ? (
            <BlockList field={field} name={name} />
          ) : (
            <div className="rounded-lg border bg-sunken p-3">
              <Fields fields={nestedFields(field.shape)} under={name} />
            </div>
          )}
        </fieldset>
      )}
    </Labelled>
  )
}

function BlockList({ field, name }: Props) {
  const inner = nestedFields(field.shape)
  const { fields: rows, append, remove } = useFieldArray({ name })
  return (
    <>
      {rows.map((row, index) => (
        <div key={row.id} className="relative rounded-lg border bg-sunken p-3 pb-2">
          <Fields fields={inner} under={`${name}.${index}`} />
          <Button
            variant="quiet"
            size="smallIcon"
            aria-label={`Remove entry ${index + 1} of ${field.label}`}
            className="absolute top-2 right-2"
            onClick={() => remove(index)}
          >
            <X className="size-3.5" />
          </Button>
        </div>
      ))}
      <Button size="small" aria-label={`Add to ${field.label}`} onClick={() => append(toForm(inner, {}))}>
        <Plus className="size-3.5" />
        Add
      </Button>
    </>
  )
}
