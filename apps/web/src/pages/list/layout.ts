/** Which columns a table has, and how wide they are. */
import { type Field, type Kind, optionalColumns } from '@sextant/resources'

/** The classes of each cell. */
export interface Layout {
  name: string
  status: string
  columns: { field: Field; className: string }[]
}

/** A narrower screen drops columns from the right. The detail page has them all. */
const HIDDEN_BELOW = ['', 'max-sm:hidden', 'max-md:hidden', 'max-md:hidden']

const visibility = (kind: Kind, index: number) =>
  HIDDEN_BELOW[index + (kind.hasStatus ? 1 : 0)] ?? 'max-xl:hidden'

/** The fields that an address names. It may be old, so those that are unknown are passed over. */
export function chosenColumns(kind: Kind, columns?: string): Field[] {
  if (!columns) return kind.columns
  const known = optionalColumns(kind)
  return [...new Set(columns.split(','))].flatMap((name) => known.find((field) => field.name === name) ?? [])
}

/** For a few rows, whose content sets the widths. */
export function contentLayout(kind: Kind, fields: Field[]): Layout {
  return {
    name: 'max-w-40 pl-4 sm:max-w-72',
    status: '',
    columns: fields.map((field, index) => ({
      field,
      className: `max-w-32 sm:max-w-56 ${visibility(kind, index)}`,
    })),
  }
}

function widthOf({ name, label, format, shape, outOf, ref }: Field): string {
  if (name === 'id') return 'w-72 grow'
  if (outOf || format === 'capacity') return 'w-36 grow-2'
  if (format === 'time' || format === 'status') return 'w-32 grow'
  if (label.length > 12 || (ref && !ref.by)) return 'w-36 grow-2'
  if (shape.type === 'number' || shape.type === 'boolean') return 'w-24 grow'
  return format || shape.type === 'list' || shape.type === 'map' ? 'w-34 grow-4' : 'w-26 grow-2'
}

/** Widths follow from the declarations alone, so that they hold while rows come and go. */
export function steadyLayout(kind: Kind, fields: Field[], selectable: boolean): Layout {
  // Columns that someone chose are never dropped.
  const usual = fields === kind.columns
  return {
    name: `w-40 min-w-0 grow-6 sm:w-44 ${selectable ? 'pl-1' : 'pl-4'}`,
    // A stack's status also tells whose part it is.
    status: kind.name === 'stack' ? 'w-36 grow-2 md:w-88' : 'w-28 sm:w-32 sm:grow-2',
    columns: fields.map((field, index) => ({
      field,
      className: `${widthOf(field)} ${usual ? visibility(kind, index) : ''}`,
    })),
  }
}
