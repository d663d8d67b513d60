import type { Change, Plan, Tone } from '@sextant/resources'
import { Equal, Gauge, type LucideIcon, OctagonAlert, PowerOff, ShieldCheck } from 'lucide-react'

import { TONES } from '../ui/Status.tsx'
import { cx } from '../util/cx.ts'
import { count, labelOf, nameOf } from '../util/words.ts'

const NAMED_UP_TO = 3
const list = new Intl.ListFormat('en')

function subjects(changes: Change[]): string {
  if (changes.length > NAMED_UP_TO) return count(changes.length, 'resource')
  return list.format(changes.map((change) => nameOf(change.kind, change)))
}

/** Adopting and forgetting leave the cloud alone, and are still worth applying. */
export function changesNothing(plan: Plan): boolean {
  return plan.changes.every(({ effect, action }) => effect === 'none' && action === 'update')
}

function judge(plan: Plan): { tone: Tone; icon: LucideIcon; title: string; text: string } {
  const stopping = plan.changes.filter((change) => change.downtime)
  const downtime = stopping.length > 0 ? `This interrupts ${subjects(stopping)}.` : ''
  if (plan.changes.some((change) => change.destructive)) {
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
      title: 'Nothing changes',
      text: 'The cloud is already as you describe it.',
    }
  const text = 'Nothing is lost, and nothing stops.'
  if (plan.quota.some((each) => each.exceeded)) {
    return { tone: 'warning', icon: Gauge, title: 'Harmless, but likely to be refused', text }
  }
  return { tone: 'good', icon: ShieldCheck, title: 'Harmless', text }
}

interface Props {
  plan: Plan
  confirmed: string[]
  onConfirm: (keys: string[]) => void
}

/** The worst that a plan does, and each loss beside the box that accepts it. */
export function Verdict({ plan, confirmed, onConfirm }: Props) {
  const { tone, icon: Icon, title, text } = judge(plan)
  const destructive = plan.changes.filter((change) => change.destructive)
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
        <div key={change.key} className="border-t border-bad/25 p-4 wrap-anywhere">
          <p className="font-medium text-bad">
            Lost from the {labelOf(change.kind)} {nameOf(change.kind, change)}
          </p>
          <ul aria-label="Losses" className="mt-1.5 list-disc space-y-1 pl-5 text-base marker:text-bad">
            {change.losses.map((loss) => (
              <li key={loss}>{loss}</li>
            ))}
          </ul>
          <label className="mt-3 flex cursor-pointer items-center gap-2.5 rounded-md border border-bad/40 bg-page px-3 py-2 font-medium">
            <input
              type="checkbox"
              className="size-4 shrink-0 accent-bad-fill"
              checked={confirmed.includes(change.key)}
              onChange={({ target }) =>
                onConfirm(
                  target.checked ? [...confirmed, change.key] : confirmed.filter((key) => key !== change.key),
                )
              }
            />
            I accept what is lost from {nameOf(change.kind, change)}
          </label>
        </div>
      ))}
    </section>
  )
}
