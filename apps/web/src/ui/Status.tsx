import { describeStatus, type Tone } from '@sextant/resources'
import { CircleCheck, CircleDashed, CircleMinus, CircleX, type LucideIcon, TriangleAlert } from 'lucide-react'

import { cx } from '../util/cx.ts'

export const TONES: Record<Tone, { icon: LucideIcon; text: string; tint: string; fill: string }> = {
  good: { icon: CircleCheck, text: 'text-good', tint: 'border-good/25 bg-good-tint', fill: 'bg-good' },
  busy: {
    icon: CircleDashed,
    text: 'text-accent',
    tint: 'border-accent/25 bg-accent-tint',
    fill: 'bg-accent',
  },
  idle: { icon: CircleMinus, text: 'text-muted', tint: 'bg-sunken', fill: 'bg-edge' },
  warning: {
    icon: TriangleAlert,
    text: 'text-warning',
    tint: 'border-warning/30 bg-warning-tint',
    fill: 'bg-warning',
  },
  bad: { icon: CircleX, text: 'text-bad', tint: 'border-bad/30 bg-bad-tint', fill: 'bg-bad' },
}

export function ToneIcon({ tone, className }: { tone: Tone; className?: string }) {
  const { icon: Icon, text } = TONES[tone]
  return <Icon className={cx(text, tone === 'busy' && 'animate-pulse', className)} />
}

export function Status({ status, task, reason }: { status: string; task?: string; reason?: string }) {
  const { label, tone } = describeStatus(status)
  // A busy status already says what the task would.
  const doing = task && tone !== 'busy' ? describeStatus(task).label.toLowerCase() : undefined
  return (
    <span className="inline-flex items-center gap-1.5 align-top whitespace-nowrap" title={reason ?? status}>
      <ToneIcon tone={doing ? 'busy' : tone} className="size-3.5" />
      <span className={cx(tone === 'bad' && 'font-medium text-bad', tone === 'idle' && 'text-muted')}>
        {label}
      </span>
      {doing && <span className="text-muted">· {doing}</span>}
    </span>
  )
}
