import type { Tone } from '@sextant/resources'
import type { ReactNode } from 'react'

import { TONES } from './Status.tsx'

export function Badge({
  tone = 'idle',
  title,
  children,
}: {
  tone?: Tone
  title?: string
  children: ReactNode
}) {
  const { tint, text } = TONES[tone]
  return (
    <span
      title={title}
      className={`inline-flex h-5 shrink-0 items-center gap-1 rounded border px-1.5 text-xs font-medium whitespace-nowrap ${tint} ${text}`}
    >
      {children}
    </span>
  )
}
