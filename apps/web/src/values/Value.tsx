import {
  type Field,
  formatAmount,
  type Inputs,
  isEmpty,
  isObject,
  isRef,
  isSecret,
  nestedFields,
  refOf,
} from '@sextant/resources'
import { Fragment } from 'react'

import { formats, type Place } from './formats.tsx'
import { RefName } from './RefName.tsx'
import { isUnremarkable } from './unremarkable.ts'

const ITEMS_IN_CELL = 2

interface Props {
  field: Field
  value: unknown
  place: Place
  /** The names of referenced resources, keyed `kind:id`, where a plan has recorded them. */
  names?: Record<string, string>
}

/** Any field's value, shown as its declaration asks. */
export function Value(props: Props) {
  const { field, value, place, names } = props
  if (isEmpty(value)) return <span className="text-muted">{place === 'diff' ? 'None' : '—'}</span>
  if (isSecret(value)) return <span className="text-muted">Hidden</span>
  if (isRef(value))
    return (
      <span className="italic">
        The {value.output} of “{value.$ref}”, once it exists
      </span>
    )
  if (Array.isArray(value)) return <Items {...props} items={value} />
  if (field.format) return formats[field.format](value, place, names, field.unit)
  if (isObject(value)) {
    return field.shape.type === 'map' ? <Pairs pairs={value} /> : <Block {...props} block={value} />
  }
  if (typeof value === 'boolean') return value ? 'Yes' : <span className="text-muted">No</span>
  if (value === field.noLimit) return 'No limit'
  if (typeof value === 'number')
    return <span className="tabular-nums">{formatAmount(value, field.unit)}</span>

  const text = String(value)
  if (!field.ref) return text
  const recorded = names?.[`${field.ref.kind}:${text}`]
  return recorded || <RefName kind={field.ref.kind} value={text} plain={place === 'diff'} />
}

function Items({ items, ...props }: Props & { items: unknown[] }) {
  const { field, place } = props
  if (place !== 'cell' && (field.format || nestedFields(field.shape).length > 0)) {
    return items.map((item, index) => (
      <div key={index} className="not-first:mt-1">
        <Value {...props} value={item} />
      </div>
    ))
  }
  const shown = place === 'cell' ? items.slice(0, ITEMS_IN_CELL) : items
  return (
    <>
      {shown.map((item, index) => (
        <Fragment key={index}>
          {index > 0 && ', '}
          <Value {...props} value={item} />
        </Fragment>
      ))}
      {items.length > shown.length && <span className="text-muted"> +{items.length - shown.length}</span>}
    </>
  )
}

function Pairs({ pairs }: { pairs: Inputs }) {
  return (
    <span className="inline-flex flex-wrap gap-1 align-top">
      {Object.entries(pairs).map(([key, value]) => (
        <span key={key} className="code rounded bg-hover px-1.5 py-0.5">
          <span className="text-muted">{key}=</span>
          {typeof value === 'string' ? value : JSON.stringify(value)}
        </span>
      ))}
    </span>
  )
}

function Block({ block, ...props }: Props & { block: Inputs }) {
  const all = nestedFields(props.field.shape)
  const fields = all.filter(
    (each) => !isUnremarkable(each, block[each.name]) && (!each.nameOf || isEmpty(block[each.nameOf])),
  )
  if (fields.length === 0) return <span className="text-muted">Defaults</span>
  // In a list, what each item is about needs no label.
  const subject =
    props.field.shape.type === 'list' ? all.find((each) => each.required || each.prompt) : undefined
  return (
    <span className="inline-flex flex-wrap gap-x-3 align-top">
      {fields.map((each) =>
        block[each.name] === true ? (
          <span key={each.name}>{each.label}</span>
        ) : (
          <span key={each.name} className="min-w-0">
            {(each.nameOf ?? each.name) !== subject?.name && (
              <span className="text-muted">{each.label} </span>
            )}
            <Value {...props} field={{ ...each, ref: refOf(all, each, block) }} value={block[each.name]} />
          </span>
        ),
      )}
    </span>
  )
}
