import { type Change, findKind, type Plan, type Tone } from '@sextant/resources'
import {
  Bookmark,
  Equal,
  Gauge,
  type LucideIcon,
  OctagonAlert,
  PowerOff,
  ShieldCheck,
  Unlink,
} from 'lucide-react'
import type { ReactNode } from 'react'

import { TONES } from '../ui/Status.tsx'
import { cx } from '../util/cx.ts'
import { groupBy } from '../util/group-by.ts'
import { count, labelOf, nameOf } from '../util/words.ts'
import { type Recording, recordingOf } from './recording.ts'

const NAMED_UP_TO = 3
const BOXED = 'rounded-md border border-bad/40 bg-page px-3 py-2 font-medium'
const list = new Intl.ListFormat('en')

function subjects(changes: Change[]): string {
  if (changes.length > NAMED_UP_TO) return count(changes.length, 'resource')
  return list.format(changes.map((change) => nameOf(change.kind, change)))
}

/** Adopting and forgetting leave the cloud alone, and are still worth applying. */
export function changesNothing(plan: Plan): boolean {
  return plan.changes.every(({ effect, action }) => effect === 'none' && action === 'update')
}

const RECORDINGS: Record<Recording, (subject: string) => string> = {
  adopt: (subject) => `Sextant will track ${subject}, and tell you of changes made elsewhere.`,
  accept: (subject) => `Sextant will track the new values of ${subject}.`,
  forget: (subject) => `Sextant will stop tracking ${subject}. Forgetting deletes nothing.`,
}

function judge(
  plan: Plan,
  idle = 'The cloud is already as you describe it.',
): { tone: Tone; icon: LucideIcon; title: string; text: string } {
  const stopping = plan.changes.filter((change) => change.downtime)
  const downtime = stopping.length > 0 ? `This interrupts ${subjects(stopping)}.` : ''
  const destructive = plan.changes.filter((change) => change.destructive)
  if (destructive.length > 0 && destructive.every((change) => findKind(change.kind)?.isLink)) {
    return {
      tone: 'bad',
      icon: Unlink,
      title: 'Cuts off access',
      text: `${downtime} No data is lost, and it can be set up again.`,
    }
  }
  if (destructive.length > 0) {
    return {
      tone: 'bad',
      icon: OctagonAlert,
      title: 'Destroys data',
      text: `${downtime} What is lost cannot be brought back.`,
    }
  }
  if (downtime)
    return { tone: 'warning', icon: PowerOff, title: 'Causes downtime', text: `${downtime} No data is lost.` }
  if (changesNothing(plan))
    return {
      tone: 'idle',
      icon: Equal,
      title: plan.changes.length > 0 ? 'Nothing changes' : 'Nothing to do',
      text: idle,
    }
  if (plan.changes.every(({ effect }) => effect === 'none')) {
    const sentences = groupBy(plan.changes, recordingOf).flatMap(([recording, changes]) =>
      recording ? RECORDINGS[recording](subjects(changes)) : [],
    )
    return { tone: 'good', icon: Bookmark, title: 'Leaves the cloud as it is', text: sentences.join(' ') }
  }
  const text = 'Nothing is lost, and nothing stops.'
  if (plan.quota.some((each) => each.exceeded)) {
    return { tone: 'warning', icon: Gauge, title: 'Harmless, but likely to be refused', text }
  }
  return { tone: 'good', icon: ShieldCheck, title: 'Harmless', text }
}

interface Props {
  plan: Plan
  /** Why there is nothing to do, should that be so. */
  idle?: string
  confirmed: string[]
  onConfirm: (keys: string[]) => void
}

/** The worst that a plan does, and each loss beside the box that accepts it. */
export function Verdict({ plan, idle, confirmed, onConfirm }: Props) {
  const { tone, icon: Icon, title, text } = judge(plan, idle)
  const destructive = plan.changes.filter((change) => change.destructive)
  const many = destructive.length > 1
  const keys = destructive.map((change) => change.key)
  return (
    <section aria-label="Verdict" className={cx('overflow-hidden rounded-lg border', TONES[tone].tint)}>
      <div className={cx('flex items-center gap-3.5 p-4', tone === 'bad' && 'bg-bad-fill text-white')}>
        <Icon className={cx('size-7', tone !== 'bad' && TONES[tone].text)} />
        <div className="min-w-0 wrap-anywhere">
          <h3
            className={cx(
              'text-lg leading-6 font-semibold tracking-tight',
              tone !== 'bad' && TONES[tone].text,
            )}
          >
            {title}
          </h3>
          <p>{text}</p>
        </div>
      </div>
      {destructive.map((change) => (
        <div
          key={change.key}
          className={cx('border-t border-bad/25 px-4 wrap-anywhere', many ? 'py-3' : 'py-4')}
        >
          <p className="font-medium text-bad">
            Lost from the {labelOf(change.kind)} {nameOf(change.kind, change)}
          </p>
          <ul
            aria-label="Losses"
            className={cx('mt-1.5 list-disc space-y-1 pl-5 marker:text-bad', !many && 'text-base')}
          >
            {change.losses.map((loss) => (
              <li key={loss}>{loss}</li>
            ))}
          </ul>
          <Consent
            keys={[change.key]}
            confirmed={confirmed}
            onConfirm={onConfirm}
            className={many ? 'mt-2' : `mt-3 ${BOXED}`}
          >
            I accept what is lost from {nameOf(change.kind, change)}
          </Consent>
        </div>
      ))}
      {/* Last, so that the way to it leads past every loss. */}
      {many && (
        <div className="border-t border-bad/25 p-4">
          <Consent keys={keys} confirmed={confirmed} onConfirm={onConfirm} className={BOXED}>
            I accept all that is lost from these {count(keys.length, 'resource')}
          </Consent>
        </div>
      )}
    </section>
  )
}

interface ConsentProps extends Omit<Props, 'plan'> {
  keys: string[]
  className: string
  children: ReactNode
}

function Consent({ keys, confirmed, onConfirm, className, children }: ConsentProps) {
  const others = confirmed.filter((key) => !keys.includes(key))
  return (
    <label className={cx('flex cursor-pointer items-center gap-2.5', className)}>
      <input
        type="checkbox"
        className="size-4 shrink-0 accent-bad-fill"
        checked={keys.every((key) => confirmed.includes(key))}
        onChange={({ target }) => onConfirm(target.checked ? [...others, ...keys] : others)}
      />
      <span>{children}</span>
    </label>
  )
}
