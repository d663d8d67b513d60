import type { Tone } from '@sextant/resources'

import { TONES } from './Status.tsx'

/** Decoration: the figures always stand beside it. `pending` is the part that a plan adds or frees. */
export function Meter({ share, pending = 0, tone }: { share: number; pending?: number; tone: Tone }) {
  const width = (part: number) => ({ width: `${Math.min(part, 1) * 100}%` })
  return (
    <div aria-hidden className="flex h-1.5 overflow-hidden rounded-full bg-hover">
      <div className={`shrink-0 ${TONES[tone].fill}`} style={width(share)} />
      <div className={`opacity-40 ${TONES[tone].fill}`} style={width(pending)} />
    </div>
  )
}

/** A limit of zero is full, and no limit is never. */
export function shareOf(amount: number, limit: number | null): number {
  if (limit === null) return 0
  return limit === 0 ? Math.sign(amount) : amount / limit
}
