import { type FieldMeta, formatAmount, type Quota } from '@sextant/resources'

import { Badge } from '../ui/Badge.tsx'
import { Meter, shareOf } from '../ui/Meter.tsx'
import { ToneIcon } from '../ui/Status.tsx'

export type Usage = Quota['items'][number]

export const NEARLY_FULL = 0.85

const toneOf = (share: number) => (share >= 1 ? 'bad' : share >= NEARLY_FULL ? 'warning' : 'busy')

export function UsageMeter({ label, used, limit, unit }: Usage) {
  const share = shareOf(used, limit)
  const tone = toneOf(share)
  return (
    <div>
      <p className="truncate text-muted" title={label}>
        {label}
      </p>
      <p className="mb-1.5 flex flex-wrap items-baseline gap-x-1 tabular-nums">
        <span className="text-base font-semibold tracking-tight">{formatAmount(used, unit)}</span>{' '}
        <span className="mr-auto text-muted">
          {limit === null ? 'with no limit' : `of ${formatAmount(limit, unit)}`}
        </span>
        {tone !== 'busy' && <Badge tone={tone}>{share >= 1 ? 'Full' : 'Nearly full'}</Badge>}
      </p>
      <Meter share={share} tone={tone} />
    </div>
  )
}

/** The same on one line, for where there are many. */
export function UsageLine({
  label,
  used,
  limit,
  unit,
}: Pick<Usage, 'used' | 'limit'> & Pick<FieldMeta, 'unit'> & { label?: string }) {
  const share = shareOf(used, limit)
  const tone = toneOf(share)
  return (
    <div>
      <p className="mb-1 flex items-center gap-1 whitespace-nowrap text-muted tabular-nums">
        {label && <span className="mr-auto pr-1 whitespace-normal">{label}</span>}{' '}
        <span className="font-medium text-ink">{formatAmount(used, unit)}</span>{' '}
        {limit === null ? 'with no limit' : `of ${formatAmount(limit, unit)}`}
        {tone !== 'busy' && <ToneIcon tone={tone} className="size-3.5!" />}
        {tone !== 'busy' && <span className="sr-only">{share >= 1 ? 'Full' : 'Nearly full'}</span>}
      </p>
      <Meter share={share} tone={tone} />
    </div>
  )
}

export function UsageGrid({ items }: { items: Usage[] }) {
  return (
    <ul className="grid grid-cols-2 gap-x-6 gap-y-4 p-4 sm:grid-cols-3 xl:grid-cols-4 xl:gap-x-8">
      {items.map((item) => (
        <li key={item.name}>
          <UsageMeter {...item} />
        </li>
      ))}
    </ul>
  )
}
