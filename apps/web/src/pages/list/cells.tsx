import type { Field, Kind, Row } from '@sextant/resources'
import { Link } from '@tanstack/react-router'

import { ownerOf } from '../../actions/limits.ts'
import { ResourceActions } from '../../actions/ResourceActions.tsx'
import { useScope } from '../../hooks/use-scope.ts'
import { links } from '../../links.ts'
import { DriftMark, LockMark } from '../../state/marks.tsx'
import { SortHeader, type Sorting } from '../../ui/SortHeader.tsx'
import { Status } from '../../ui/Status.tsx'
import { cx } from '../../util/cx.ts'
import { nameOf } from '../../util/words.ts'
import { UsageLine } from '../../values/Usage.tsx'
import { Value } from '../../values/Value.tsx'
import type { Layout } from './layout.ts'

interface Props {
  kind: Kind
  layout: Layout
}

export function Headings({ kind, layout, ...sorting }: Props & Sorting) {
  return (
    <>
      <SortHeader name="name" label="Name" className={layout.name} {...sorting} />
      {kind.hasStatus && (
        <SortHeader
          name="status"
          label="Status"
          className={`overflow-hidden ${layout.status}`}
          {...sorting}
        />
      )}
      {layout.columns.map(({ field: { name, label }, className }) => (
        <SortHeader
          key={name}
          name={name}
          label={label}
          className={`overflow-hidden ${className}`}
          {...sorting}
        />
      ))}
      <th scope="col" className="relative w-10 shrink-0">
        <span className="sr-only">Actions</span>
      </th>
    </>
  )
}

/** `drifted`: it was changed outside Sextant. */
export function Cells({ kind, layout, row, drifted }: Props & { row: Row; drifted?: boolean }) {
  const { scope } = useScope()
  const name = nameOf(kind.name, row)
  return (
    <>
      <th scope="row" aria-label={name} className={`pr-3 text-left font-medium ${layout.name}`}>
        <div className="flex items-center gap-x-1.5">
          <Link
            {...links.detail(scope, kind.name, row.id)}
            title={row.name}
            className="block truncate py-1 hover:text-accent"
          >
            {name}
          </Link>
          <LockMark kind={kind.name} id={row.id} />
          {drifted && <DriftMark />}
        </div>
      </th>
      {kind.hasStatus && (
        <td className={`truncate px-3 py-1 ${layout.status}`}>
          {row.status && <Status status={row.status} task={row.task} reason={row.statusReason} />}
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
      {layout.columns.map(({ field, className }) => (
        <td
          key={field.name}
          className={cx(
            'relative truncate px-3 py-1 *:flex-nowrap',
            className,
            field.format === 'time' && 'text-muted',
          )}
        >
          <Cell kind={kind} field={field} row={row} />
        </td>
      ))}
      <td className="w-10 shrink-0 pr-2">
        <ResourceActions kind={kind} row={row} />
      </td>
    </>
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
      className="relative block min-w-24"
    >
      <UsageLine used={value} limit={limit < 0 ? null : limit} unit={field.unit} />
    </Link>
  )
}
