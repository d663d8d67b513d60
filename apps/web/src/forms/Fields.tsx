import { type Field, isEmpty, nestedFields, refOf } from '@sextant/resources'
import { Plus, X } from 'lucide-react'
import { Fragment, type ReactNode, use } from 'react'
import {
  type FieldError,
  get,
  useController,
  useFieldArray,
  useFormContext,
  useFormState,
  useWatch,
} from 'react-hook-form'

import { EffectBadge } from '../plan/EffectBadge.tsx'
import { Button } from '../ui/Button.tsx'
import { Fold } from '../ui/Fold.tsx'
import { Labelled } from '../ui/Labelled.tsx'
import { FormFacts } from './form-facts.ts'
import { UnlessSecret } from './UnlessSecret.tsx'
import { useInheritance } from './use-inheritance.ts'
import { formFields, isChanged, isLoneBlock, prevails, toForm } from './values.ts'
import { Widget } from './widgets/Widget.tsx'

interface Props {
  field: Field
  name: string
}

interface Placed extends Props {
  /** The fields of the block that holds it, and that block's path with its dot. */
  siblings: Field[]
  prefix: string
}

interface FieldsProps {
  fields: Field[]
  /** The path of the block that holds them. */
  under?: string
  /** Puts something around the control of a common field. */
  around?: Partial<Record<string, (control: ReactNode) => ReactNode>>
}

/** The common fields, then a fold for each section. */
export function Fields({ fields, under, around }: FieldsProps) {
  const prefix = under ? `${under}.` : ''
  const siblings = formFields(fields)
  const shown = siblings.map((field) => ({ field, name: prefix + field.name, siblings, prefix }))
  const sections = [...new Set(shown.flatMap(({ field }) => field.section ?? []))]
  const within = (section?: string) => shown.filter(({ field }) => field.section === section)
  return (
    <div className={under ? 'space-y-3' : 'space-y-5'}>
      {within(undefined).map((each) => (
        <Fragment key={each.name}>
          {around?.[each.name]?.(<AnyField {...each} />) ?? <AnyField {...each} />}
        </Fragment>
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

function FormSection({ title, members, nested }: { title: string; members: Placed[]; nested: boolean }) {
  const { initial } = use(FormFacts)
  const { errors } = useFormState()
  const values: unknown[] = useWatch({ name: members.map(({ name }) => name) })
  // What was typed must be in sight when the user comes back from a review or a failure. So must a block's
  // own values, since they may not suit a change to the rest of it.
  const typed = members.some(({ field, name }, index) =>
    isChanged(
      field,
      values[index],
      initial?.[name] ?? toForm([field], { [field.name]: field.startsAs })[field.name],
    ),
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

/** The field as its siblings' values make it, and why it cannot be set, if so. */
function useCircumstances({ field, name, siblings, prefix }: Placed): { field: Field; reason?: string } {
  const { initial, disabled } = use(FormFacts)
  const rivals = siblings.filter((each) => each.excludes?.includes(field.name))
  const chooser = siblings.find((each) => each.name === field.refBy)
  const watched = chooser ? [...rivals, chooser] : rivals
  const values: unknown[] = useWatch({ name: watched.map((each) => prefix + each.name) })

  const rival = rivals.find((each, index) => prevails(each, values[index], get(initial, prefix + each.name)))
  const reason =
    disabled[name.replaceAll(/\.\d+/g, '')] ?? (rival && `Not used, since “${rival.label}” is set.`)
  if (!chooser) return { field, reason }
  const ref = refOf(siblings, field, { [chooser.name]: values.at(-1) })
  return { field: { ...field, ref }, reason: reason ?? (ref ? undefined : `Depends on “${chooser.label}”.`) }
}

function AnyField(props: Placed) {
  const { field, reason } = useCircumstances(props)
  const shown = reason ? { ...field, help: reason } : field
  const Control = nestedFields(field.shape).length > 0 && !field.widget ? BlockField : ValueField
  return (
    <fieldset role="none" disabled={Boolean(reason)} className="min-w-0">
      <Control key={field.ref?.kind} {...props} field={shown} />
    </fieldset>
  )
}

/** In an edit, what changing the field will do; in a new form, whether it can be left alone. */
function Aside({ field, name }: Props) {
  const { initial } = use(FormFacts)
  const value: unknown = useWatch({ name })
  if (!initial) {
    const isCommon = !field.section && !name.includes('.')
    const optional = isCommon && !field.required && !field.prompt && field.default === undefined
    return optional && <span className="text-xs text-muted">Optional</span>
  }
  if (!field.effect) return null
  const released = field.chosenBy && field.shape.type !== 'list' && isEmpty(value)
  return (
    <span aria-live="polite" className="flex">
      {isChanged(field, value, get(initial, name)) && (
        <EffectBadge effect={released ? 'local' : field.effect} />
      )}
    </span>
  )
}

function ValueField({ field: declared, name, siblings, prefix }: Placed) {
  const { field, inherited } = useInheritance(siblings, prefix, declared)
  const { setValue } = useFormContext()
  const { field: held, fieldState } = useController({ name })
  function onChange(value: unknown) {
    held.onChange(value)
    // What was chosen there is of another kind now, or lies elsewhere.
    for (const each of siblings)
      if ((each.refBy ?? each.within?.sibling) === field.name && value !== held.value)
        setValue(prefix + each.name, '')
  }
  return (
    <Labelled
      label={field.label}
      help={field.help}
      error={fieldState.error?.message ?? fieldState.error?.root?.message}
      aside={<Aside field={field} name={name} />}
    >
      {(control) => (
        <UnlessSecret name={name} control={control} value={held.value} blank="" onChange={onChange}>
          <Widget
            field={field}
            name={name}
            value={held.value}
            onChange={onChange}
            control={control}
            inherited={inherited}
          />
        </UnlessSecret>
      )}
    </Labelled>
  )
}

function BlockField({ field, name }: Props) {
  const { setValue } = useFormContext()
  const value: unknown = useWatch({ name })
  const error: FieldError | undefined = get(useFormState().errors, `${name}.root`)
  const isList = field.shape.type === 'list'
  return (
    <Labelled
      label={field.label}
      help={field.help}
      error={error?.message}
      aside={<Aside field={field} name={name} />}
    >
      {(group) => (
        <UnlessSecret
          name={name}
          control={group}
          value={value}
          blank={toForm([field], {})[field.name]}
          onChange={(next) => setValue(name, next, { shouldDirty: true })}
        >
          <fieldset {...group} className="min-w-0 space-y-2">
            {isList && !isLoneBlock(field) ? (
              <BlockList field={field} name={name} />
            ) : (
              <div className="rounded-lg border bg-sunken p-3">
                <Fields fields={nestedFields(field.shape)} under={isList ? `${name}.0` : name} />
              </div>
            )}
          </fieldset>
        </UnlessSecret>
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
