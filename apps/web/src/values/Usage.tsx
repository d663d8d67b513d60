import { formatAmount, type Quota } from '@sextant/resources'

import { Badge } from '../ui/Badge.tsx'
import { Meter, shareOf } from '../ui/Meter.tsx'

export type Usage = Quota['items'][number]

const NEARLY_FULL = 0.85

export function UsageMeter({ label, used, limit, unit }: Usage) {
  const share = shareOf(used, limit)
  const tone = share >= 1 ? 'bad' : share >= NEARLY_FULL ? 'warning' : 'busy'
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
