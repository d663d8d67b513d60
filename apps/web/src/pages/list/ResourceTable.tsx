import type { Field, Kind, Row } from '@sextant/resources'
import { Link } from '@tanstack/react-router'

import { ownerOf } from '../../actions/limits.ts'
import { ResourceActions } from '../../actions/ResourceActions.tsx'
import { useScope } from '../../hooks/use-scope.ts'
import { links } from '../../links.ts'
import { DriftMark, LockMark } from '../../state/marks.tsx'
import { SortHeader } from '../../ui/SortHeader.tsx'
import { Status } from '../../ui/Status.tsx'
import { nameOf } from '../../util/words.ts'
import { UsageLine } from '../../values/Usage.tsx'
import { Value } from '../../values/Value.tsx'

/** A narrower screen drops columns from the right. The detail page has them all. */
const HIDDEN_BELOW = ['', 'max-sm:hidden', 'max-md:hidden', 'max-md:hidden']

interface Props {
  kind: Kind
  rows: Row[]
  columns?: Field[]
  sort?: string
  onSort?: (sort: string) => void
  /** The ids of those that were changed outside Sextant. */
  drifted?: string[]
  selection?: { ids: string[]; onChange: (ids: string[]) => void }
}

export function ResourceTable({ kind, rows, columns = kind.columns, drifted, selection, ...sorting }: Props) {
  const { scope } = useScope()
  const visibility = (index: number) => HIDDEN_BELOW[index + (kind.hasStatus ? 1 : 0)] ?? 'max-xl:hidden'
  const indent = selection ? 'pl-1' : 'pl-4'
  return (
    <table aria-label={kind.plural} className="w-full whitespace-nowrap">
      <thead className={sorting.onSort && 'bg-sunken'}>
        <tr>
          {selection && <Tick label="Select all" own={rows.map(({ id }) => id)} {...selection} />}
          <SortHeader name="name" label="Name" className={indent} {...sorting} />
          {kind.hasStatus && <SortHeader name="status" label="Status" {...sorting} />}
          {columns.map(({ name, label }, index) => (
            <SortHeader key={name} name={name} label={label} className={visibility(index)} {...sorting} />
          ))}
          <th scope="col" className="relative w-10">
            <span className="sr-only">Actions</span>
          </th>
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={row.id} className="h-10 border-t hover:bg-sunken has-checked:bg-accent-tint">
            {selection && <Tick label={`Select ${nameOf(kind.name, row)}`} own={[row.id]} {...selection} />}
            <th
              scope="row"
              aria-label={nameOf(kind.name, row)}
              className={`pr-3 text-left font-medium ${indent}`}
            >
              <div className="flex items-center gap-x-1.5">
                <Link
                  {...links.detail(scope, kind.name, row.id)}
                  title={row.name}
                  className="block max-w-32 truncate py-1 hover:text-accent sm:max-w-64"
                >
                  {nameOf(kind.name, row)}
                </Link>
                <LockMark kind={kind.name} id={row.id} />
                {drifted?.includes(row.id) && <DriftMark />}
              </div>
            </th>
            {kind.hasStatus && (
              <td className="px-3">
                {row.status && <Status status={row.status} task={row.task} />}
                {row.managedBy && (
                  <span className="ml-3 text-muted max-md:hidden">
                    Read-only, part of{' '}
                    <Link {...links.detail(scope, row.managedBy.kind, row.managedBy.id)} className="link">
                      {ownerOf(kind, row.managedBy)}
                    </Link>
                    <LockMark kind={row.managedBy.kind} id={row.managedBy.id} className="ml-1" />
                  </span>
                )}
              </td>
            )}
            {columns.map((field, index) => (
              <td
                key={field.name}
                className={`max-w-32 truncate px-3 sm:max-w-56 ${visibility(index)} ${field.format === 'time' ? 'text-muted' : ''}`}
              >
                <Cell kind={kind} field={field} row={row} />
              </td>
            ))}
            <td className="w-10 pr-2">
              <ResourceActions kind={kind} row={row} />
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  )
}

function Cell({ kind, field, row }: { kind: Kind; field: Field; row: Row }) {
  const [value, limit] = [row[field.name], field.outOf && row[field.outOf]]
  if (typeof value !== 'number' || typeof limit !== 'number')
    return <Value field={field} value={value} place="cell" />
  return (
    // The keyboard has Edit in the row's menu, so these are no further stops.
    <Link
      {...links.panel({ edit: kind.name, id: row.id })}
      tabIndex={-1}
      title="Change the limit"
      className="relative block min-w-24 py-1.5"
    >
      <UsageLine used={value} limit={limit < 0 ? null : limit} unit={field.unit} />
    </Link>
  )
}

/** The box that selects the rows with the ids in `own`. */
function Tick({
  label,
  own,
  ids,
  onChange,
}: NonNullable<Props['selection']> & { label: string; own: string[] }) {
  const ticked = own.filter((id) => ids.includes(id)).length
  const others = ids.filter((id) => !own.includes(id))
  return (
    <td className="w-9 p-0">
      <label className="flex h-8 cursor-pointer items-center pr-1.5 pl-3.5">
        <input
          ref={(box) => {
            if (box) Object.assign(box, { indeterminate: ticked > 0 && ticked < own.length })
          }}
          type="checkbox"
          aria-label={label}
          className="size-4"
          checked={ticked === own.length}
          onChange={({ target }) => onChange(target.checked ? [...others, ...own] : others)}
        />
      </label>
    </td>
  )
}
