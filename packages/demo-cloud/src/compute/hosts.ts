import { z } from 'zod'

import type { Tables } from '../cloud.ts'
import { fail } from '../frame/errors.ts'
import { ok, route, since } from '../frame/route.ts'
import { zoneless } from '../frame/time.ts'
import { looseBoolean, policy } from './common.ts'
import type { Host, Server } from './model.ts'
import { zoneOf } from './zones.ts'

export const isUp = (host?: Host): boolean => host !== undefined && !host.dead && !host.forcedDown

export const serversOn = (tables: Tables, host: Host): Server[] =>
  tables.servers.filter((server) => server.host === host.id && server.vmState !== 'deleted')

export function hostStatusOf(host?: Host): string {
  if (!host) return ''
  if (host.forcedDown) return 'DOWN'
  return host.disabled ? 'MAINTENANCE' : host.dead ? 'UNKNOWN' : 'UP'
}

const condition = (host: Host) => ({
  state: isUp(host) ? 'up' : 'down',
  status: host.disabled ? 'disabled' : 'enabled',
})

const serviceView = (host: Host, now: number) => ({
  id: host.serviceId,
  binary: 'nova-compute',
  host: host.id,
  zone: zoneOf(host.id),
  ...condition(host),
  disabled_reason: host.disabledReason,
  forced_down: host.forcedDown,
  updated_at: zoneless(host.dead ? null : now),
})

const update = z.strictObject({
  status: z.enum(['enabled', 'disabled']).optional(),
  disabled_reason: z.string().min(1).max(255).optional(),
  forced_down: looseBoolean.optional(),
})

export const hostRoutes = since(
  53,
  route('GET /os-services', policy.admin('os-services:list'), ({ cloud, query, now }) => {
    const services = cloud.hosts
      .all()
      .map((host) => serviceView(host, now))
      .filter((each) =>
        (['host', 'binary'] as const).every((key) => (query.get(key) ?? each[key]) === each[key]),
      )
    return ok({ services })
  }),
  route('PUT /os-services/:id', policy.admin('os-services:update'), (call) => {
    const { status, disabled_reason = null, forced_down } = call.body(update)
    const host =
      call.cloud.hosts.find(({ serviceId }) => serviceId === call.param('id')) ??
      fail(404, `Service ${call.param('id')} could not be found.`)
    if (!status && forced_down === undefined)
      fail(400, "No updates were requested. Fields 'status' or 'forced_down' should be specified.")
    if (status === 'enabled' && disabled_reason)
      fail(400, "Specifying 'disabled_reason' with status 'enabled' is invalid.")
    const updated = call.cloud.hosts.update(host.id, {
      ...(status && { disabled: status === 'disabled', disabledReason: disabled_reason }),
      forcedDown: forced_down ?? host.forcedDown,
    })
    return ok({ service: serviceView(updated, call.now) })
  }),
  route('GET /os-hypervisors/detail', policy.admin('os-hypervisors:list-detail'), ({ cloud, query }) => {
    const hypervisors = cloud.hosts.all().map((host) => ({
      id: host.nodeId,
      hypervisor_hostname: host.id,
      ...condition(host),
      service: { id: host.serviceId, host: host.id, disabled_reason: host.disabledReason },
      ...(query.get('with_servers')?.toLowerCase() === 'true' && {
        servers: serversOn(cloud, host).map(({ id }) => ({ uuid: id, name: `instance-${id.slice(0, 8)}` })),
      }),
    }))
    return ok({ hypervisors })
  }),
)
