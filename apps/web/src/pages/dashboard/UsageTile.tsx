import type { UsageHistory, UsagePeriod } from '@sextant/resources'
import { useQuery } from '@tanstack/react-query'
import { useState } from 'react'

import { apiQuery } from '../../api/queries.ts'
import { useScope } from '../../hooks/use-scope.ts'
import { Card } from '../../ui/Card.tsx'
import { Segments } from '../../ui/Segments.tsx'
import { Column, Columns } from './Columns.tsx'
import { Loaded } from './Loaded.tsx'
import { type Series, UsageChart } from './UsageChart.tsx'
import { useSummary } from './use-summary.ts'

const PERIODS: { value: UsagePeriod; label: string }[] = [
  { value: '24h', label: '24 hours' },
  { value: '7d', label: '7 days' },
  { value: '30d', label: '30 days' },
]

const SERIES: Series[] = [
  { name: 'instances', label: 'Instances', hours: 'instance-hours' },
  { name: 'vcpus', label: 'vCPUs', hours: 'vCPU-hours' },
  { name: 'ram', label: 'Memory', unit: 'MiB', hours: 'GiB-hours' },
  { name: 'disk', label: 'Local disk', unit: 'GiB', hours: 'GiB-hours' },
]

export function UsageTile() {
  const { scope } = useScope()
  const [period, setPeriod] = useState<UsagePeriod>('7d')
  const instances = useSummary('instance')
  const query = useQuery({
    ...apiQuery('getUsage', scope, { period }),
    // It is as dear to Nova as the whole list, which answers the more urgent question.
    enabled: instances.isError || instances.data?.complete === true || instances.data?.stale !== undefined,
    staleTime: 300_000,
  })
  const periods = (
    <div className="text-xs whitespace-nowrap">
      <Segments label="Period" options={PERIODS} value={period} onChange={setPeriod} />
    </div>
  )
  return (
    <Card title="Usage" aside={periods}>
      <Loaded query={query} placeholder={<Charts />}>
        {(history) => <Charts key={period} history={history} />}
      </Loaded>
    </Card>
  )
}

function Charts({ history }: { history?: UsageHistory }) {
  const [pointed, setPointed] = useState<number>()
  return (
    <Columns>
      {SERIES.map((series) => (
        <Column key={series.name} title={series.label}>
          <div className="h-40">
            {history ? (
              <UsageChart series={series} history={history} pointed={pointed} onPoint={setPointed} />
            ) : (
              <div aria-busy className="h-full animate-pulse rounded-md bg-sunken" />
            )}
          </div>
        </Column>
      ))}
    </Columns>
  )
}
