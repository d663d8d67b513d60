import type { Plan, Quota } from '@sextant/resources'
import { z } from 'zod'

import { type Context, nova } from './context.ts'
import type { Usage } from './driver.ts'

const schema = z.object({ limits: z.object({ absolute: z.record(z.string(), z.number()) }) })

const NOVA_LIMITS = [
  { name: 'instances', label: 'Instances', max: 'maxTotalInstances', used: 'totalInstancesUsed' },
  { name: 'cores', label: 'vCPUs', max: 'maxTotalCores', used: 'totalCoresUsed' },
  { name: 'ram', label: 'Memory', unit: 'MiB' as const, max: 'maxTotalRAMSize', used: 'totalRAMUsed' },
]

export async function readQuota(ctx: Context): Promise<Quota> {
  const { absolute } = (await nova(ctx).get('/limits', { schema })).limits
  const items = NOVA_LIMITS.map(({ max, used, ...item }) => {
    const limit = absolute[max] ?? -1
    return { ...item, limit: limit < 0 ? null : limit, used: absolute[used] ?? 0 }
  })
  return { items }
}

export function addUsage(...all: (Usage | undefined)[]): Usage {
  const total: Usage = {}
  for (const [name, amount] of all.flatMap((usage) => Object.entries(usage ?? {})))
    total[name] = (total[name] ?? 0) + amount
  return total
}

/** The quotas that `usage` moves, before and after. */
export function forecast(quota: Quota, usage: Usage): Plan['quota'] {
  return quota.items.flatMap(({ used, ...item }) => {
    const amount = usage[item.name] ?? 0
    const after = Math.max(0, used + amount)
    return amount === 0
      ? []
      : [{ ...item, before: used, after, exceeded: amount > 0 && item.limit !== null && after > item.limit }]
  })
}
