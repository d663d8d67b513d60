import { useState } from 'react'

import { Notice } from '../../ui/Notice.tsx'
import { Skeleton } from '../../ui/Skeleton.tsx'
import { SortHeader } from '../../ui/SortHeader.tsx'
import { cx } from '../../util/cx.ts'
import { RefName } from '../../values/RefName.tsx'
import { Value } from '../../values/Value.tsx'
import type { WidgetProps } from '../form-facts.ts'
import { useChoices } from './use-choices.ts'
import { useImageNeeds } from './use-image-needs.ts'

const SEARCH_FROM = 9

export function FlavorTable(props: WidgetProps) {
  const { name, value, onChange, control } = props
  const [sort, setSort] = useState('ram')
  const [q, setQ] = useState('')
  const { kind, list, valueOf, problem } = useChoices(props, { q, sort, limit: 200 })
  const whyTooSmall = useImageNeeds()
  const sizes = kind.columns.filter((field) => field.shape.type === 'number')
  if (!list) return problem ? <Notice tone="bad">{problem}</Notice> : <Skeleton rows={4} />

  return (
    <div className="space-y-2">
      {(q || list.total >= SEARCH_FROM) && (
        <input
          type="search"
          aria-label={`Search ${kind.plural}`}
          placeholder={`Search ${kind.plural}`}
          className="control"
          value={q}
          onChange={({ target }) => setQ(target.value)}
        />
      )}
      <div
        {...control}
        role="radiogroup"
        className="relative max-h-61 scroll-pt-9 overflow-y-auto rounded-md border border-edge aria-invalid:border-bad"
      >
        <table className="w-full whitespace-nowrap">
          <thead className="sticky top-0 z-10 bg-sunken">
            <tr>
              {[{ name: 'name', label: 'Name' }, ...sizes].map((column) => (
                <SortHeader
                  key={column.name}
                  name={column.name}
                  label={column.label}
                  sort={sort}
                  onSort={setSort}
                  className="max-sm:pr-0"
                />
              ))}
            </tr>
          </thead>
          <tbody>
            {list.items.map((row) => {
              const reason = whyTooSmall(row)
              return (
                <tr
                  key={row.id}
                  className={cx(
                    'relative h-8 border-t',
                    valueOf(row) === value ? 'bg-accent-tint' : !reason && 'hover:bg-sunken',
                    reason && 'text-muted',
                  )}
                >
                  <td className="py-0.5 pl-3">
                    {/* The label stretches over the row, so that all of it can be clicked. */}
                    <label className="flex cursor-pointer items-center gap-2 font-medium whitespace-normal wrap-anywhere after:absolute after:inset-0 has-disabled:cursor-not-allowed">
                      <input
                        type="radio"
                        name={name}
                        className="relative z-1 shrink-0"
                        disabled={Boolean(reason)}
                        aria-describedby={reason && `${control.id}-${row.id}`}
                        checked={valueOf(row) === value}
                        onChange={() => onChange(valueOf(row))}
                      />
                      {row.name}
                    </label>
                    {reason && (
                      <p
                        id={`${control.id}-${row.id}`}
                        className={cx(
                          'pb-1 pl-5.25 text-xs whitespace-normal',
                          valueOf(row) === value && 'text-bad',
                        )}
                      >
                        {reason}
                      </p>
                    )}
                  </td>
                  {sizes.map((field) => (
                    <td key={field.name} className="pl-3">
                      <Value field={field} value={row[field.name]} place="cell" />
                    </td>
                  ))}
                </tr>
              )
            })}
          </tbody>
        </table>
        {list.total === 0 && <p className="border-t p-3 text-muted">No {kind.plural} match.</p>}
      </div>
      {value && !list.items.some((row) => valueOf(row) === value) && (
        <p className="text-muted">
          Chosen: <RefName kind={kind.name} value={value} plain />
        </p>
      )}
    </div>
  )
}
