import { kinds } from '@sextant/resources'
import { useQuery } from '@tanstack/react-query'
import { useWatch } from 'react-hook-form'

import { problemOf } from '../api/client.ts'
import { apiQuery } from '../api/queries.ts'
import { useScope } from '../hooks/use-scope.ts'
import { QuotaChanges } from '../plan/QuotaChanges.tsx'
import { Skeleton } from '../ui/Skeleton.tsx'
import { useReferenced } from '../values/RefName.tsx'
import { namesOf } from './read.ts'
import type { LaunchValues } from './values.ts'

export function LaunchQuota() {
  const [flavorId, count, ip] = useWatch<LaunchValues, ['flavorId', 'launch.count', 'launch.ip']>({
    name: ['flavorId', 'launch.count', 'launch.ip'],
  })
  const query = useQuery(apiQuery('getQuota', useScope().scope))
  const { row: flavor } = useReferenced(kinds.flavor.name, flavorId)
  const each: Partial<Record<string, number>> = {
    instances: 1,
    cores: Number(flavor?.vcpus ?? 0),
    ram: Number(flavor?.ram ?? 0),
    floatingIps: ip === 'new' ? 1 : 0,
  }
  const quota = query.data?.items.flatMap(({ used, ...item }) => {
    const share = each[item.name]
    if (share === undefined) return []
    const after = used + share * namesOf('', count).length
    return [{ ...item, before: used, after, exceeded: share > 0 && after > (item.limit ?? Infinity) }]
  })
  return (
    <div className="rounded-lg border bg-sunken p-4">
      {quota ? (
        <QuotaChanges quota={quota} title="Quota after launch" />
      ) : query.isError ? (
        <p className="text-muted">The quota cannot be read: {problemOf(query.error).detail}</p>
      ) : (
        <Skeleton rows={4} />
      )}
    </div>
  )
}
