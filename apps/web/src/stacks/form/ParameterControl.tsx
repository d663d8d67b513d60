import { type Field, findKind, type Parameter } from '@sextant/resources'
import { PICKERS, sameValue, valueText } from '@sextant/resources/heat'

import { FreeText } from '../../forms/widgets/FreeText.tsx'
import { MultiPicker, Picker } from '../../forms/widgets/Picker.tsx'
import { useScope, whyMissing } from '../../hooks/use-scope.ts'
import type { ControlProps } from '../../ui/Labelled.tsx'
import { labelOf } from '../../util/words.ts'
import { useReferenced } from '../../values/RefName.tsx'

interface Props {
  parameter: Parameter
  control: ControlProps
  masked: boolean
  placeholder?: string
  value: string
  onChange: (value: string) => void
}

const itemsOf = (text: string) => (text === '' ? [] : text.split(','))

export function ParameterControl(props: Props) {
  const { info } = useScope()
  const { type, constraints } = props.parameter
  if (props.masked || type === 'json') return <FreeText {...props} type={type} />

  const allowed = constraints.find((each) => each.rule === 'values')?.values
  if (allowed && type === 'list') return <Ticks {...props} allowed={allowed.map(String)} />
  if (allowed ?? type === 'boolean') return <Select {...props} allowed={allowed ?? [true, false]} />

  const [picker] = constraints.flatMap((each) => (each.rule === 'custom' && PICKERS[each.name]) || [])
  const kind = picker && findKind(picker.kind)
  if (!kind || whyMissing(info, kind)) return <FreeText {...props} type={type} />
  return <Reference {...props} target={{ kind: kind.name, by: picker.by === 'name' ? 'name' : undefined }} />
}

function Select({ parameter, control, value, onChange, allowed }: Props & { allowed: unknown[] }) {
  const options = [...new Set(allowed.map((each) => valueText(parameter, each)))]
  const chosen = options.find((each) => sameValue(parameter, each, value))
  return (
    <select
      {...control}
      className="control"
      value={chosen ?? value}
      onChange={({ target }) => onChange(target.value)}
    >
      {chosen === undefined && <option value={value}>{value || 'Choose one'}</option>}
      {options.map((option) => (
        <option key={option} value={option}>
          {parameter.type === 'boolean' ? (option === 'true' ? 'Yes' : 'No') : option || 'Empty'}
        </option>
      ))}
    </select>
  )
}

function Ticks({ control, value, onChange, allowed }: Props & { allowed: string[] }) {
  const items = itemsOf(value)
  return (
    <fieldset {...control} className="flex min-h-8 flex-wrap items-center gap-x-4 gap-y-2">
      {[...new Set([...allowed, ...items])].map((item) => (
        <label key={item} className="flex items-center gap-2">
          <input
            type="checkbox"
            className="size-4"
            checked={items.includes(item)}
            onChange={({ target }) =>
              onChange((target.checked ? [...items, item] : items.filter((each) => each !== item)).join(','))
            }
          />
          {item}
        </label>
      ))}
    </fieldset>
  )
}

function Reference({
  parameter,
  control,
  value,
  onChange,
  target,
}: Props & { target: NonNullable<Field['ref']> }) {
  const { name, label, type } = parameter
  const field: Field = { name, label, ref: target, required: false, shape: { type: 'string' } }
  const shared = { field, name, control }
  const values = type === 'list' ? itemsOf(value) : [value]
  return (
    <>
      {type === 'list' ? (
        <MultiPicker {...shared} value={values} onChange={(next) => onChange(next.join(','))} />
      ) : (
        <Picker {...shared} value={value} onChange={onChange} />
      )}
      {values.map((each) => (
        <Absence key={each} kind={target.kind} value={each} />
      ))}
    </>
  )
}

/** A template's default often names what only its author's cloud has. */
function Absence({ kind, value }: { kind: string; value: string }) {
  const { row, pending } = useReferenced(kind, value)
  if (value === '' || row || pending) return null
  return (
    <p className="mt-1.5 text-xs font-medium text-warning">
      There is no {labelOf(kind)} “{value}” here.
    </p>
  )
}
