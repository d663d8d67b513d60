import { formatAmount } from '@sextant/resources'
import { useQuery } from '@tanstack/react-query'

import { apiQuery } from '../../api/queries.ts'
import { useScope } from '../../hooks/use-scope.ts'
import { Badge } from '../../ui/Badge.tsx'
import { Card } from '../../ui/Card.tsx'
import { Meter, shareOf } from '../../ui/Meter.tsx'
import { Loaded } from './Loaded.tsx'

const NEARLY_FULL = 0.85

export function QuotaTile() {
  const query = useQuery(apiQuery('getQuota', useScope().scope))
  return (
    <Card title="Quota">
      <Loaded query={query} rows={2}>
        {({ items }) => (
          <ul className="grid grid-cols-[repeat(auto-fit,minmax(9rem,1fr))] gap-x-8 gap-y-5 p-4">
            {items.map(({ name, label, used, limit, unit }) => {
              const share = shareOf(used, limit)
              const tone = share >= 1 ? 'bad' : share >= NEARLY_FULL ? 'warning' : 'busy'
              return (
                <li key={name}>
                  <p className="flex justify-between gap-1 text-muted">
                    {label}
                    {tone !== 'busy' && <Badge tone={tone}>{share >= 1 ? 'Full' : 'Nearly full'}</Badge>}
                  </p>
                  <p className="mb-2 tabular-nums">
                    <span className="text-lg font-semibold tracking-tight">{formatAmount(used, unit)}</span>{' '}
                    <span className="text-muted">
                      {limit === null ? 'with no limit' : `of ${formatAmount(limit, unit)}`}
                    </span>
                  </p>
                  <Meter share={share} tone={tone} />
                </li>
              )
            })}
          </ul>
        )}
      </Loaded>
    </Card>
  )
}
