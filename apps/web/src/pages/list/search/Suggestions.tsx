/* oxlint-disable jsx-a11y/prefer-tag-over-role, jsx-a11y/click-events-have-key-events, jsx-a11y/interactive-supports-focus -- The search box keeps the focus, and takes the keys. */
import type { Kind } from '@sextant/resources'

import { complete, draftOf } from './complete.ts'
import { useChoices } from './use-choices.ts'

const MAX_CHOICES = 10

interface Props {
  id: string
  kind: Kind
  q: string
  /** Offer the fields although no word is begun. */
  eager: boolean
  active?: number
  onChoose: (q: string) => void
}

export function Suggestions({ id, kind, q, eager, active, onChoose }: Props) {
  const draft = draftOf(kind, q)
  const choices = useChoices(kind, draft).slice(0, MAX_CHOICES)
  if (choices.length === 0 || !(eager || draft.field || draft.partial)) return null
  return (
    <div
      id={id}
      role="listbox"
      aria-label="Suggestions"
      onMouseDown={(event) => event.preventDefault()}
      className="popup absolute top-9 z-20 w-full max-w-80 p-1"
    >
      {choices.map(({ value, label, note }, index) => (
        <div
          key={value}
          id={`${id}-${index}`}
          role="option"
          aria-selected={index === active}
          onClick={() => onChoose(complete(draft, value))}
          className="option hover:bg-hover aria-selected:bg-hover"
        >
          <span className="grow truncate">{label}</span>{' '}
          <span className="shrink-0 text-xs text-muted tabular-nums">{note}</span>
        </div>
      ))}
    </div>
  )
}
