import { fail } from '../frame/errors.ts'
import { paginate } from '../frame/paging.ts'
import { type Call, ok, reaches, route } from '../frame/route.ts'
import { parseTime, zoneless } from '../frame/time.ts'
import { policyRefusal } from '../frame/wording.ts'
import { policy } from './common.ts'
import type { Server } from './model.ts'
import { refuseUnknownKeys } from './query.ts'

const HOUR_MS = 3_600_000
const READER = policy.reader('os-simple-tenant-usage:show')

/** Unlike the rest of Nova, this call takes no zone. */
function timeOf({ query, now }: Call, key: string): number {
  const text = query.get(key)
  if (!text) return now
  const time = /^[\d-]{10}T[\d:]{8}(\.\d{1,6})?$/.test(text) ? parseTime(text) : Number.NaN
  return Number.isNaN(time) ? fail(400, 'Invalid datetime string: Datetime is in invalid format') : time
}

const endOf = (server: Server) => (server.vmState === 'deleted' ? server.updatedAt : null)

function usageOf(server: Server, start: number, stop: number, now: number) {
  const { flavor, launchedAt } = server
  const [from, to] = [launchedAt ?? stop, endOf(server)]
  return {
    instance_id: server.id,
    name: server.name,
    tenant_id: server.projectId,
    flavor: flavor.name,
    vcpus: flavor.vcpus,
    memory_mb: flavor.ram,
    local_gb: flavor.disk + flavor.ephemeral,
    started_at: zoneless(launchedAt),
    ended_at: zoneless(to),
    state: to === null ? server.vmState : 'terminated',
    hours: (Math.min(to ?? stop, stop) - Math.max(from, start)) / HOUR_MS,
    uptime: Math.floor(((to ?? now) - from) / 1000),
  }
}

export const usageRoutes = [
  route('GET /os-simple-tenant-usage/:id', READER, (call) => {
    const projectId = call.param('id')
    if (!reaches(call, projectId)) fail(403, policyRefusal(READER.rule))
    refuseUnknownKeys(call, ['start', 'end', 'limit', 'marker'])
    const [start, end] = [timeOf(call, 'start'), timeOf(call, 'end')]
    if (start >= end) fail(400, 'Invalid start time. The start time cannot occur after the end time.')
    const stop = Math.min(end, call.now)

    const { rows, next } = paginate(call, call.cloud.servers.all(), {
      where: (server) =>
        server.projectId === projectId &&
        (server.launchedAt ?? stop) < stop &&
        (endOf(server) ?? stop) > start,
      badMarker: (id) => fail(400, `Marker ${id} could not be found.`),
    })
    if (rows.length === 0) return ok({ tenant_usage: {} })
    const usages = rows.map((server) => usageOf(server, start, stop, call.now))
    const total = (amount?: 'vcpus' | 'memory_mb' | 'local_gb') =>
      usages.reduce((sum, each) => sum + each.hours * (amount ? each[amount] : 1), 0)
    return ok({
      tenant_usage: {
        tenant_id: projectId,
        start: zoneless(start),
        stop: zoneless(stop),
        server_usages: usages,
        total_hours: total(),
        total_vcpus_usage: total('vcpus'),
        total_memory_mb_usage: total('memory_mb'),
        total_local_gb_usage: total('local_gb'),
      },
      ...(next && call.version >= 40 && { tenant_usage_links: [{ rel: 'next', href: next.href }] }),
    })
  }),
]
