import type { Kind, Row } from '@sextant/resources'
import { Link } from '@tanstack/react-router'

import { ResourceActions } from '../../actions/ResourceActions.tsx'
import { useScope } from '../../hooks/use-scope.ts'
import { links } from '../../links.ts'
import { SortHeader } from '../../ui/SortHeader.tsx'
import { Status } from '../../ui/Status.tsx'
import { nameOf } from '../../util/words.ts'
import { Value } from '../../values/Value.tsx'

/** A narrower screen drops columns from the right. The detail page has them all. */
const HIDDEN_BELOW = ['', 'max-sm:hidden', 'max-md:hidden', 'max-md:hidden']

interface Props {
  kind: Kind
  rows: Row[]
  sort: string
  onSort: (sort: string) => void
}

export function ResourceTable({ kind, rows, ...sorting }: Props) {
  const { scope } = useScope()
  const visibility = (index: number) => HIDDEN_BELOW[index + (kind.hasStatus ? 1 : 0)] ?? 'max-xl:hidden'
  return (
    <table aria-label={kind.plural} className="w-full whitespace-nowrap">
      <thead className="bg-sunken">
        <tr>
          <SortHeader name="name" label="Name" className="pl-4" {...sorting} />
          {kind.hasStatus && <SortHeader name="status" label="Status" {...sorting} />}
          {kind.columns.map(({ name, label }, index) => (
            <SortHeader key={name} name={name} label={label} className={visibility(index)} {...sorting} />
          ))}
          <th scope="col" className="relative w-10">
            <span className="sr-only">Actions</span>
          </th>
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={row.id} className="h-10 border-t hover:bg-sunken">
            <th scope="row" className="pr-3 pl-4 text-left font-medium">
              <Link
                {...links.detail(scope, kind.name, row.id)}
                title={row.name}
                className="block max-w-36 truncate py-1 hover:text-accent sm:max-w-64"
              >
                {nameOf(kind.name, row)}
              </Link>
            </th>
            {kind.hasStatus && (
              <td className="px-3">{row.status && <Status status={row.status} task={row.task} />}</td>
            )}
            {kind.columns.map((field, index) => (
              <td
                key={field.name}
                className={`max-w-32 truncate px-3 sm:max-w-56 ${visibility(index)} ${field.format === 'time' ? 'text-muted' : ''}`}
              >
                <Value field={field} value={row[field.name]} place="cell" />
              </td>
            ))}
            <td className="pr-2">
              <ResourceActions kind={kind} row={row} />
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  )
}
