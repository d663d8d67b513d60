import { path, type ServiceClient } from '@sextant/openstack'
import type { Plan, Quota } from '@sextant/resources'
import { z } from 'zod'

import { cinder, type Context, neutron, nova } from './context.ts'
import type { Usage } from './driver.ts'
import { orGap } from './drivers/wire.ts'

const NOVA_LIMITS = [
  { name: 'instances', label: 'Instances', max: 'maxTotalInstances', used: 'totalInstancesUsed' },
  { name: 'cores', label: 'vCPUs', max: 'maxTotalCores', used: 'totalCoresUsed' },
  { name: 'ram', label: 'Memory', unit: 'MiB' as const, max: 'maxTotalRAMSize', used: 'totalRAMUsed' },
  { name: 'serverGroups', label: 'Server groups', max: 'maxServerGroups', used: 'totalServerGroupsUsed' },
]

const CINDER_LIMITS = [
  { name: 'volumes', label: 'Volumes', max: 'maxTotalVolumes', used: 'totalVolumesUsed' },
  {
    name: 'gigabytes',
    label: 'Storage',
    unit: 'GiB' as const,
    max: 'maxTotalVolumeGigabytes',
    used: 'totalGigabytesUsed',
  },
  { name: 'snapshots', label: 'Snapshots', max: 'maxTotalSnapshots', used: 'totalSnapshotsUsed' },
]

export const NEUTRON_LIMITS = [
  { name: 'floatingIps', label: 'Floating IPs', key: 'floatingip' },
  { name: 'securityGroups', label: 'Security groups', key: 'security_group' },
  { name: 'securityGroupRules', label: 'Security group rules', key: 'security_group_rule' },
] as const

/** A quota set has no inputs for these. */
const NETWORK_LIMITS = [
  { name: 'networks', label: 'Networks', key: 'network' },
  { name: 'subnets', label: 'Subnets', key: 'subnet' },
  { name: 'routers', label: 'Routers', key: 'router' },
  { name: 'ports', label: 'Ports', key: 'port' },
]

export const limitOf = (value: number): number | null => (value < 0 ? null : value)

export async function readNeutronQuota(
  ctx: Context,
  projectId: string,
  limits: readonly { name: string; label: string; key: string }[] = NEUTRON_LIMITS,
): Promise<Quota['items']> {
  const schema = z.object({ quota: z.record(z.string(), z.object({ limit: z.number(), used: z.number() })) })
  const { quota } = await neutron(ctx).get(path`/quotas/${projectId}/details`, {
    schema,
    timeoutMs: ctx.patienceMs,
  })
  return limits.flatMap(({ key, ...item }) => {
    const found = quota[key]
    return found ? [{ ...item, limit: limitOf(found.limit), used: found.used }] : []
  })
}

/** Nova and Cinder tell theirs alike. */
async function readLimits(
  service: ServiceClient,
  limits: typeof NOVA_LIMITS | typeof CINDER_LIMITS,
  timeoutMs?: number,
): Promise<Quota['items']> {
  const schema = z.object({ limits: z.object({ absolute: z.record(z.string(), z.number()) }) })
  const { absolute } = (await service.get('/limits', { schema, timeoutMs })).limits
  return limits.map(({ max, used, ...item }) => ({
    ...item,
    limit: limitOf(absolute[max] ?? -1),
    used: absolute[used] ?? 0,
  }))
}

export async function countInstances(ctx: Context): Promise<number | undefined> {
  return (await readLimits(nova(ctx), NOVA_LIMITS)).find(({ name }) => name === 'instances')?.used
}

export async function readQuota(ctx: Context): Promise<Quota> {
  const [compute, network = [], storage = []] = await Promise.all([
    readLimits(nova(ctx), NOVA_LIMITS),
    orGap([], [], () => readNeutronQuota(ctx, ctx.scope.projectId, [...NEUTRON_LIMITS, ...NETWORK_LIMITS])),
    orGap([], [], () => readLimits(cinder(ctx), CINDER_LIMITS, ctx.patienceMs)),
  ])
  return { items: [...compute, ...network, ...storage] }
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
