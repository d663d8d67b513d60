import { describeStatus, isEmpty, type Kind, type Row } from '@sextant/resources'

import { Value } from '../../values/Value.tsx'

const FACTS = 3

/** The first few columns of a row, which tell like names apart. */
export function RowHint({ kind, row }: { kind: Kind; row: Row }) {
  const columns = kind.columns.filter(({ name, format, ref, shape }) => {
    const value = row[name]
    // Each name in a list of references would be a request of its own.
    const isCostly = ref && shape.type === 'list'
    return !isEmpty(value) && value !== false && value !== row.name && format !== 'time' && !isCostly
  })
  const status = row.status && describeStatus(row.status).label
  return (
    <span className="block truncate text-xs text-muted *:not-first:before:content-['_·_']">
      {status && status !== 'Active' && <span>{status}</span>}
      {columns.slice(0, FACTS).map((field) => {
        const value = row[field.name]
        const needsLabel = field.ref !== undefined || (typeof value === 'number' && !field.unit)
        return (
          <span key={field.name}>
            {needsLabel && `${field.label}: `}
            {value === true ? (
              field.label
            ) : (
              <Value field={field} value={value} place={field.ref ? 'diff' : 'cell'} />
            )}
          </span>
        )
      })}
    </span>
  )
}
