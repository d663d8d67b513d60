import { formatAmount, type Plan } from '@sextant/resources'

import { Meter, shareOf } from '../ui/Meter.tsx'
import { Notice } from '../ui/Notice.tsx'
import { cx } from '../util/cx.ts'
import { Section } from './Section.tsx'

export function QuotaWarning({ quota }: { quota: Plan['quota'] }) {
  const exceeded = quota.filter((each) => each.exceeded)
  if (exceeded.length === 0) return null
  return (
    <Notice tone="bad" title="Exceeds the project’s quota">
      {exceeded.map(({ name, label, after, limit, unit }) => (
        <p key={name}>
          {label}: {formatAmount(after, unit)} needed, {formatAmount(limit ?? 0, unit)} allowed.
        </p>
      ))}
      <p className="text-muted">You can still apply it. OpenStack has the last word.</p>
    </Notice>
  )
}

export function QuotaChanges({
  quota,
  title = 'Quota, before and after',
}: {
  quota: Plan['quota']
  title?: string
}) {
  if (quota.length === 0) return null
  return (
    <Section title={title}>
      <ul className="grid gap-x-6 grid-cols-[repeat(auto-fill,minmax(10rem,1fr))] gap-y-3">
        {quota.map(({ name, label, before, after, limit, unit, exceeded }) => (
          <li key={name}>
            <p className="flex justify-between gap-2 text-muted">
              {label} {limit !== null && <span>limit {formatAmount(limit, unit)}</span>}
            </p>
            <p className="mb-1.5 text-muted tabular-nums">
              {formatAmount(before, unit)} →{' '}
              <span className={cx('font-medium', exceeded ? 'text-bad' : 'text-ink')}>
                {formatAmount(after, unit)}
                {exceeded && ', over the limit'}
              </span>
            </p>
            <Meter
              share={shareOf(Math.min(before, after), limit)}
              pending={shareOf(Math.abs(after - before), limit)}
              tone={exceeded ? 'bad' : 'busy'}
            />
          </li>
        ))}
      </ul>
    </Section>
  )
}
