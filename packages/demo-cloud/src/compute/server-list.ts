import { fail } from '../frame/errors.ts'
import { linkedList, newestFirst, paginate } from '../frame/paging.ts'
import { enforce, ok, route, type Call } from '../frame/route.ts'
import { policy } from './common.ts'
import type { Server } from './model.ts'
import { portsOf } from './nics.ts'
import { refuseUnknownKeys, regexFilter, timeFilter } from './query.ts'
import { serverDetail, serverSummary, statusOf } from './server-view.ts'

const QUERY_KEYS = [
  'limit',
  'marker',
  'sort_key',
  'sort_dir',
  'all_tenants',
  'project_id',
  'tenant_id',
  'name',
  'status',
  'flavor',
  'image',
  'ip',
  'host',
  'tags',
  'changes-since',
  'changes-before',
]

/** Nova stores whole seconds. */
const updatedSecond = (server: Server) => Math.floor(server.updatedAt / 1000) * 1000

function projectFilter(call: Call, rule: string): string | null {
  const { query } = call
  const everywhere = query.has('all_tenants') && !/^(0|false|no|off)$/i.test(query.get('all_tenants') ?? '')
  if (!everywhere) return call.projectId
  enforce(call, policy.admin(`${rule}:get_all_tenants`))
  return query.get('project_id') ?? query.get('tenant_id')
}

function filterOf(call: Call, rule: string): (server: Server) => boolean {
  const { cloud, query, version } = call
  const projectId = projectFilter(call, rule)
  const [name, ip] = [regexFilter(call, 'name'), regexFilter(call, 'ip')]
  const [flavor, image] = [query.get('flavor'), query.get('image')]
  const host = call.isAdmin ? query.get('host') : null
  const statuses = query.getAll('status').map((status) => status.toUpperCase())
  const tags = (version >= 26 && query.get('tags')?.split(',')) || []
  const since = timeFilter(call, 'changes-since')
  const before = version >= 66 ? timeFilter(call, 'changes-before') : undefined
  const withDeleted = since !== undefined || before !== undefined

  return (server) =>
    (projectId === null || server.projectId === projectId) &&
    (withDeleted || server.vmState !== 'deleted') &&
    (since === undefined || updatedSecond(server) >= since) &&
    (before === undefined || updatedSecond(server) <= before) &&
    (!name || name.test(server.name)) &&
    (flavor === null || server.flavor.id === flavor) &&
    (host === null || server.host === host) &&
    (image === null || server.imageId === image) &&
    (statuses.length === 0 || statuses.includes(statusOf(server))) &&
    tags.every((tag) => server.tags.includes(tag)) &&
    (!ip || portsOf(cloud, server).some((port) => port.fixed_ips.some((fixed) => ip.test(fixed.ip_address))))
}

const orders = new WeakMap<object, { revision: number; sorted: Server[] }>()

/** Sorting anew for each page would make a long list take quadratic time. */
function inOrder(servers: Call['cloud']['servers']): Server[] {
  const { revision } = servers
  const kept = orders.get(servers)
  const sorted = kept?.revision === revision ? kept.sorted : newestFirst(servers.all())
  orders.set(servers, { revision, sorted })
  return sorted
}

function listRoute(path: `/${string}`, rule: string, view: (call: Call, server: Server) => unknown) {
  return route(`GET ${path}`, policy.reader(rule), (call) => {
    refuseUnknownKeys(call, QUERY_KEYS)
    const page = paginate(call, inOrder(call.cloud.servers), {
      where: filterOf(call, rule),
      badMarker: (id) => fail(400, `marker [${id}] not found`),
    })
    return ok(linkedList('servers', page, (server) => view(call, server)))
  })
}

export const serverListRoutes = [
  listRoute('/servers', 'servers:index', serverSummary),
  listRoute('/servers/detail', 'servers:detail', (call, server) => serverDetail(call, server, 'list')),
]
