import { ChevronRight } from 'lucide-react'
import { type ReactNode, useId, useState } from 'react'

import { cx } from '../util/cx.ts'

interface Props {
  title: ReactNode
  /** Opens it, and it stays open until the user folds it. */
  reveal?: boolean
  /** Keeps it open. */
  insist?: boolean
  className?: string
  children: ReactNode
}

export function Fold({ title, reveal = false, insist, className, children }: Props) {
  const id = useId()
  const [open, setOpen] = useState(reveal)
  const [revealed, setRevealed] = useState(reveal)
  if (reveal !== revealed) {
    setRevealed(reveal)
    if (reveal) setOpen(true)
  }
  if (insist && !open) setOpen(true)
  return (
    <div>
      <button
        type="button"
        aria-expanded={open}
        aria-controls={id}
        onClick={() => setOpen(!open)}
        className={cx('flex w-full items-start gap-2 rounded-sm text-left -outline-offset-2', className)}
      >
        <ChevronRight
          className={cx('mt-0.75 size-3.5 text-muted transition-transform', open && 'rotate-90')}
        />
        {title}
      </button>
      <div id={id}>{open && children}</div>
    </div>
  )
}
