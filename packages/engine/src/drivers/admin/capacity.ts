import { path } from '@sextant/openstack'
import type { Capacity } from '@sextant/resources'
import { z } from 'zod'

import type { Context } from '../../context.ts'

/** A list of hosts does not wait longer than this for its meters. */
const PATIENCE_MS = 4000

const inventory = z.object({ total: z.number(), reserved: z.number(), allocation_ratio: z.number() })
const inventoriesSchema = z.object({ inventories: z.record(z.string(), inventory) })
const usagesSchema = z.object({ usages: z.record(z.string(), z.number()) })

async function readProvider(ctx: Context, id: string) {
  const placement = ctx.connection.service('placement')
  const read = <T>(part: string, schema: z.ZodType<T>) =>
    placement.find(path`/resource_providers/${id}/${part}`, { schema, timeoutMs: PATIENCE_MS })
  const [has, uses] = await Promise.all([
    read('inventories', inventoriesSchema),
    read('usages', usagesSchema),
  ])
  return Object.entries(has?.inventories ?? {}).map(([name, each]) => ({
    ...each,
    name,
    used: uses?.usages[name] ?? 0,
  }))
}

/** Adds up a host's nodes. Each is a resource provider, under its hypervisor's id. */
export async function readCapacity(ctx: Context, nodeIds: string[]) {
  const all: Awaited<ReturnType<typeof readProvider>> = []
  for (const id of nodeIds) all.push(...(await readProvider(ctx, id)))
  const capacityOf = (...classes: string[]): Capacity | null => {
    const parts = all.filter(({ name }) => classes.includes(name))
    if (parts.length === 0) return null
    const sum = (of: (part: (typeof all)[number]) => number) => parts.reduce((so, part) => so + of(part), 0)
    const [used, total, reserved] = [sum((p) => p.used), sum((p) => p.total), sum((p) => p.reserved)]
    const exact = sum((p) => (p.total - p.reserved) * p.allocation_ratio)
    const percent = exact > 0 ? Math.round((used / exact) * 100) : 100
    const ratio = total > reserved ? Math.round((exact / (total - reserved)) * 100) / 100 : 1
    return { percent, used, limit: Math.floor(exact), total, reserved, ratio }
  }
  return { vcpus: capacityOf('VCPU', 'PCPU'), ram: capacityOf('MEMORY_MB'), disk: capacityOf('DISK_GB') }
}
