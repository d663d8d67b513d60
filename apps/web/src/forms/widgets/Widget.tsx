import { describeStatus, type FieldMeta } from '@sextant/resources'
import { type ComponentType, lazy, Suspense } from 'react'

import { Skeleton } from '../../ui/Skeleton.tsx'
import { placeholderOf, type WidgetProps } from '../form-facts.ts'
import { isThreeState, type Pair } from '../values.ts'
import { Code } from './Code.tsx'
import { FlavorTable } from './FlavorTable.tsx'
import { MultiPicker, Picker } from './Picker.tsx'
import { PublicKey } from './PublicKey.tsx'
import { MapRows, TextRows } from './Rows.tsx'
import { Rules } from './Rules.tsx'

const LazyLabels = lazy(async () => ({ default: (await import('./Labels.tsx')).Labels }))

function Labels(props: WidgetProps<Pair[]>) {
  return (
    <Suspense fallback={<Skeleton rows={1} />}>
      <LazyLabels {...props} />
    </Suspense>
  )
}

function Text({ field, value, onChange, control }: WidgetProps) {
  const secret = field.widget === 'password'
  return (
    <div className="flex items-center gap-2">
      <input
        {...control}
        type={secret ? 'password' : 'text'}
        inputMode={field.shape.type === 'number' ? 'numeric' : undefined}
        autoComplete={secret ? 'new-password' : 'off'}
        spellCheck={false}
        aria-required={field.required}
        placeholder={placeholderOf(field)}
        className={field.shape.type === 'number' ? 'control max-w-44 tabular-nums' : 'control'}
        value={value}
        onChange={({ target }) => onChange(target.value)}
      />
      {field.unit && <span className="text-muted">{field.unit}</span>}
    </div>
  )
}

function Choice({ field, value, onChange, control }: WidgetProps) {
  const options =
    field.shape.type === 'enum'
      ? field.shape.options.map((option) => [
          option,
          field.format === 'status' ? describeStatus(option).label : option,
        ])
      : [
          ['true', 'Yes'],
          ['false', 'No'],
        ]
  // The cloud may be in a state that nobody can ask for.
  const unlisted = value !== '' && !options.some(([option]) => option === value)
  return (
    <select
      {...control}
      className="control max-w-64"
      value={value}
      onChange={({ target }) => onChange(target.value)}
    >
      {field.default === undefined && (
        <option value="">{placeholderOf(field) ?? (field.required ? 'Choose one' : 'Not set')}</option>
      )}
      {unlisted && <option>{value}</option>}
      {options.map(([option, label]) => (
        <option key={option} value={option}>
          {label}
        </option>
      ))}
    </select>
  )
}

function Toggle({ value, onChange, control }: WidgetProps<boolean>) {
  return (
    <label className="flex w-fit items-center gap-2">
      <input
        {...control}
        type="checkbox"
        className="size-4"
        checked={value}
        onChange={({ target }) => onChange(target.checked)}
      />
      {value ? 'Yes' : 'No'}
    </label>
  )
}

type AnyProps = WidgetProps<unknown> & { value: never }

const WIDGETS: Record<NonNullable<FieldMeta['widget']>, ComponentType<AnyProps>> = {
  flavor: FlavorTable,
  publicKey: PublicKey,
  code: Code,
  password: Text,
  rules: Rules,
  labels: Labels,
}

/** The control that a field's declaration names, or the one that its shape suggests. */
export function Widget(props: WidgetProps<unknown>) {
  // toForm gives each shape the type of value that its control takes.
  const typed = props as AnyProps
  const { field } = props
  const { type } = field.shape
  if (field.widget) {
    const Named = WIDGETS[field.widget]
    return <Named {...typed} />
  }
  if (field.ref) return type === 'list' ? <MultiPicker {...typed} /> : <Picker {...typed} />
  if (type === 'list') return <TextRows {...typed} />
  if (type === 'map') return <MapRows {...typed} />
  if (type === 'enum' || isThreeState(field)) return <Choice {...typed} />
  return type === 'boolean' ? <Toggle {...typed} /> : <Text {...typed} />
}
