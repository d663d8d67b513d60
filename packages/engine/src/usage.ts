/** What a project's instances held over time. Nova tells each one's lifetime, so one reading gives every step. */
import { path } from '@sextant/openstack'
import type { UsageAmounts, UsageHistory, UsagePeriod } from '@sextant/resources'
import { z } from 'zod'

import { type Context, nova } from './context.ts'
import { maybeText, time } from './drivers/wire.ts'

const HOUR_MS = 3_600_000
const AMOUNTS = ['instances', 'vcpus', 'ram', 'disk'] as const

const PERIODS: Record<UsagePeriod, { steps: number; stepMs: number }> = {
  '24h': { steps: 96, stepMs: HOUR_MS / 4 },
  '7d': { steps: 84, stepMs: 2 * HOUR_MS },
  '30d': { steps: 120, stepMs: 6 * HOUR_MS },
}

export interface Lifetime extends UsageAmounts {
  from: number
  /** Infinity while it exists. */
  to: number
}

const serverSchema = z.object({
  instance_id: z.string(),
  state: maybeText,
  started_at: time,
  ended_at: time,
  vcpus: z.number(),
  memory_mb: z.number(),
  local_gb: z.number(),
})

const pageSchema = z.object({
  // An empty object when there was nothing.
  tenant_usage: z.object({ server_usages: z.array(serverSchema).default([]) }),
  tenant_usage_links: z.array(z.object({ rel: z.string() })).default([]),
})

function lifetimeOf(server: z.infer<typeof serverSchema>): Lifetime | undefined {
  const { started_at, ended_at, vcpus, memory_mb: ram, local_gb: disk } = server
  // Nova can lose the end of a deleted server, and then counts it for ever.
  if (!started_at || (server.state === 'deleted' && !ended_at)) return undefined
  const [from, to] = [Date.parse(started_at), ended_at ? Date.parse(ended_at) : Infinity]
  return { from, to, instances: 1, vcpus, ram, disk }
}

/** Nova refuses a time that names its zone. */
const zoneless = (ms: number) => new Date(ms).toISOString().slice(0, -1)

/** The list lies one level down in the reply, out of the common pager's reach. Pages came with 2.40. */
async function readLifetimes(ctx: Context, start: number, end: number): Promise<Lifetime[]> {
  const lifetimes = new Map<string, Lifetime | undefined>()
  let marker: string | undefined
  do {
    const page = await nova(ctx).get(path`/os-simple-tenant-usage/${ctx.scope.projectId}`, {
      schema: pageSchema,
      query: { start: zoneless(start), end: zoneless(end), marker },
    })
    const servers = page.tenant_usage.server_usages
    const known = lifetimes.size
    for (const server of servers) lifetimes.set(server.instance_id, lifetimeOf(server))
    const goesOn = lifetimes.size > known && page.tenant_usage_links.some(({ rel }) => rel === 'next')
    marker = goesOn ? servers.at(-1)?.instance_id : undefined
  } while (marker)
  return [...lifetimes.values()].filter((each) => each !== undefined)
}

const nothing = (): UsageAmounts => ({ instances: 0, vcpus: 0, ram: 0, disk: 0 })

function add(sum: UsageAmounts, amounts: UsageAmounts, factor: number): void {
  sum.instances += amounts.instances * factor
  sum.vcpus += amounts.vcpus * factor
  sum.ram += amounts.ram * factor
  sum.disk += amounts.disk * factor
}

function rounded(amounts: UsageAmounts): UsageAmounts {
  const result = nothing()
  for (const name of AMOUNTS) result[name] = Math.round(amounts[name] * 1000) / 1000
  return result
}

const startOf = (period: UsagePeriod, end: number) => end - PERIODS[period].steps * PERIODS[period].stepMs

export function toHistory(lifetimes: Lifetime[], period: UsagePeriod, end: number): UsageHistory {
  const { steps, stepMs } = PERIODS[period]
  const start = startOf(period, end)
  const hours = nothing()
  const points = Array.from({ length: steps }, (_, index) => {
    const at = start + index * stepMs
    const average = nothing()
    for (const each of lifetimes) {
      const heldMs = Math.min(each.to, at + stepMs) - Math.max(each.from, at)
      if (heldMs > 0) add(average, each, heldMs / stepMs)
    }
    add(hours, average, stepMs / HOUR_MS)
    return { at: new Date(at).toISOString(), ...rounded(average) }
  })
  return {
    start: new Date(start).toISOString(),
    end: new Date(end).toISOString(),
    stepSeconds: stepMs / 1000,
    points,
    hours: rounded(hours),
  }
}

export async function readUsage(ctx: Context, period: UsagePeriod = '7d'): Promise<UsageHistory> {
  const end = Date.now()
  return toHistory(await readLifetimes(ctx, startOf(period, end), end), period, end)
}
