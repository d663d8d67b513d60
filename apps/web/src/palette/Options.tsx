/* oxlint-disable jsx-a11y/prefer-tag-over-role, jsx-a11y/click-events-have-key-events, jsx-a11y/no-static-element-interactions -- The input keeps the focus, and has the keys. */
import { ChevronRight } from 'lucide-react'
import { useEffect, useRef } from 'react'

import { Status } from '../ui/Status.tsx'
import { cx } from '../util/cx.ts'
import type { Entry } from './entry.ts'

interface Props {
  id: string
  entries: Entry[]
  active?: Entry
  onPoint: (entry: Entry) => void
  onChoose: (entry: Entry) => void
}

export function Options({ id, entries, active, onPoint, onChoose }: Props) {
  const groups: { label: string; members: Entry[] }[] = []
  for (const entry of entries) {
    if (groups.at(-1)?.label !== entry.group) groups.push({ label: entry.group, members: [] })
    groups.at(-1)?.members.push(entry)
  }
  return (
    <div
      id={id}
      role="listbox"
      aria-label="Commands"
      tabIndex={-1}
      hidden={entries.length === 0}
      onMouseDown={(event) => event.preventDefault()}
      className="max-h-[min(28rem,60vh)] scroll-pt-9 scroll-pb-2 overflow-y-auto p-1.5"
    >
      {groups.map(({ label, members }, index) => (
        <div key={index} role="group" aria-label={label}>
          <p aria-hidden className="eyebrow truncate px-2 py-1.5">
            {label}
          </p>
          {members.map((entry) => (
            <Option
              key={entry.key}
              id={`${id}-${entries.indexOf(entry)}`}
              entry={entry}
              isActive={entry === active}
              onPoint={() => entry !== active && !entry.stale && onPoint(entry)}
              onChoose={() => onChoose(entry)}
            />
          ))}
        </div>
      ))}
    </div>
  )
}

interface OptionProps {
  id: string
  entry: Entry
  isActive: boolean
  onPoint: () => void
  onChoose: () => void
}

function Option({ id, entry, isActive, onPoint, onChoose }: OptionProps) {
  const { label, icon: Icon, disabled, danger, note, hit, showActions } = entry
  const element = useRef<HTMLDivElement>(null)
  useEffect(() => {
    if (isActive) element.current?.scrollIntoView({ block: 'nearest' })
  }, [isActive])

  return (
    <div
      ref={element}
      id={id}
      role="option"
      tabIndex={-1}
      aria-selected={isActive}
      aria-disabled={Boolean(disabled)}
      // Entries that slide under a resting pointer also get this event.
      onMouseMove={({ movementX, movementY }) => (movementX || movementY) && onPoint()}
      onClick={onChoose}
      className={cx(
        'option aria-disabled:text-muted aria-selected:bg-hover pointer-coarse:min-h-10',
        danger && 'text-bad',
      )}
    >
      {Icon && <Icon className={cx(!danger && 'text-muted')} />}
      <span className="flex min-w-0 grow gap-x-2 max-sm:flex-col sm:items-baseline">
        <span className="max-w-full shrink-0 truncate">{label}</span>
        {note && (
          <span className="text-xs text-muted max-sm:line-clamp-2 max-sm:wrap-anywhere sm:truncate">
            {note}
            {hit?.match && ` · ${hit.match.label} ${hit.match.value ? '' : 'matches'}`}
            <span className="code text-ink">{hit?.match?.value}</span>
          </span>
        )}
      </span>
      {disabled && <span className="max-w-1/2 text-right text-xs">{disabled}</span>}
      {hit?.row.status && <Status status={hit.row.status} task={hit.row.task} />}
      {showActions && (
        <span
          aria-hidden
          title="Actions"
          className="-my-1 -mr-2 grid size-8 shrink-0 place-items-center text-muted hover:text-ink"
          onClick={(event) => {
            event.stopPropagation()
            showActions()
          }}
        >
          <ChevronRight />
        </span>
      )}
    </div>
  )
}
