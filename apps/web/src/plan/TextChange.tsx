import { UnfoldVertical } from 'lucide-react'
import { useMemo, useState } from 'react'

import { Badge } from '../ui/Badge.tsx'
import { Fold } from '../ui/Fold.tsx'
import { cx } from '../util/cx.ts'
import { count } from '../util/words.ts'
import { type Line, lineDiff, type Stretch } from './line-diff.ts'

/** A longer change would bury what follows it. */
const UNFOLDED_UP_TO = 60

const SIDES = {
  kept: { Text: 'span', sign: '', tint: '' },
  added: { Text: 'ins', sign: '+', tint: 'bg-good-tint' },
  removed: { Text: 'del', sign: '−', tint: 'bg-bad-tint' },
} as const

function DiffLine({ side, text, number }: Line) {
  const { Text, sign, tint } = SIDES[side]
  return (
    <div className={cx('grid grid-cols-[2.5rem_1.25rem_minmax(0,1fr)] pr-2', tint)}>
      <span className="text-right text-muted select-none">{number}</span>
      <span className={cx('text-center font-bold select-none', side === 'added' ? 'text-good' : 'text-bad')}>
        {sign}
      </span>
      <Text className="wrap-anywhere whitespace-pre-wrap no-underline">{text}</Text>
    </div>
  )
}

function Lines({ folded, lines }: Stretch) {
  const [open, setOpen] = useState(false)
  return (
    <>
      {folded && (
        <button
          type="button"
          aria-expanded={open}
          onClick={() => setOpen(!open)}
          className="flex h-6 w-full items-center gap-5 bg-sunken pl-6.5 font-sans text-muted -outline-offset-2 hover:bg-hover"
        >
          <UnfoldVertical className="size-3.5" />
          {count(lines.length, 'unchanged line')}
        </button>
      )}
      {(open || !folded) && lines.map((line) => <DiffLine key={line.number} {...line} />)}
    </>
  )
}

interface Props {
  name: string
  /** Undefined: there is no such text. Null: it is a secret. */
  from?: string | null
  to?: string | null
}

export function TextChange({ name, from, to }: Props) {
  const stretches = useMemo(() => lineDiff(from ?? '', to ?? ''), [from, to])
  const tally = (side: Line['side']) =>
    stretches.flatMap(({ lines }) => lines).filter((line) => line.side === side).length
  const [added, removed] = [tally('added'), tally('removed')]
  const isEdit = from !== undefined && to !== undefined
  const note =
    from === null || to === null
      ? 'Secret, so not shown'
      : added + removed > 0
        ? ''
        : isEdit
          ? 'Only line ends change'
          : 'Empty'
  const title = (
    <>
      <span className="code min-w-0 leading-5 font-medium wrap-anywhere">{name}</span>{' '}
      {from === undefined && <Badge tone="good">Added</Badge>}
      {to === undefined && <Badge tone="bad">Removed</Badge>}{' '}
      <span className="ml-auto shrink-0 text-xs leading-5 text-muted tabular-nums">
        {note || (
          <>
            {added > 0 && <span className="text-good">+{added}</span>}{' '}
            {removed > 0 && <span className="text-bad">−{removed}</span>}
          </>
        )}
      </span>
    </>
  )
  if (note) return <p className="flex gap-2 bg-sunken py-1.5 pr-2.5 pl-8">{title}</p>
  return (
    <Fold
      title={title}
      reveal={isEdit && added + removed <= UNFOLDED_UP_TO}
      className="bg-sunken px-2.5 py-1.5"
    >
      <div className="code border-t leading-5">
        {stretches.map((stretch, index) => (
          <Lines key={index} {...stretch} />
        ))}
      </div>
    </Fold>
  )
}
