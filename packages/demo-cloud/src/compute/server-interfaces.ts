import { z } from 'zod'

import type { Cloud } from '../cloud.ts'
import { schedule } from '../frame/clock.ts'
import { fail } from '../frame/errors.ts'
import { ok, route, type Call } from '../frame/route.ts'
import { ipAddress } from '../network/ip.ts'
import type { Port } from '../network/model.ts'
import { defaultGroup } from '../network/security-groups.ts'
import { findServer, policy, requireIdle } from './common.ts'
import type { NicRequest, Server, VmState } from './model.ts'
import { checkNic, defaultNics, plug, portsOf, unplug } from './nics.ts'
import { recordAction } from './server-tasks.ts'

const PATH = '/servers/:id/os-interface'
const PLUGGABLE: VmState[] = ['active', 'paused', 'stopped']
const DETACH_MS = 800

const attachment = z.strictObject({
  interfaceAttachment: z
    .strictObject({
      net_id: z.guid().optional(),
      port_id: z.guid().optional(),
      fixed_ips: z
        .array(z.strictObject({ ip_address: ipAddress }))
        .length(1)
        .optional(),
    })
    .default({}),
})

const view = (call: Call, port: Port) => ({
  net_id: port.network_id,
  port_id: port.id,
  mac_addr: port.mac_address,
  port_state: 'ACTIVE',
  fixed_ips: port.fixed_ips,
  ...(call.version >= 70 && { tag: null }),
})

function requestedNic(call: Call, server: Server): NicRequest {
  const { net_id, port_id, fixed_ips } = call.body(attachment).interfaceAttachment
  if (net_id && port_id) fail(400, 'Must not input both network_id and port_id')
  if (fixed_ips && !net_id) fail(400, 'Must input network_id when request IP address')
  if (port_id) return { portId: port_id }
  if (net_id) return { networkId: net_id, fixedIp: fixed_ips?.[0]?.ip_address }
  return (
    defaultNics(call, server.projectId)[0] ??
    fail(400, `No specific network was requested and none are available for project '${server.projectId}'.`)
  )
}

export function finishDetach(cloud: Cloud, portId: string): void {
  const port = cloud.ports.get(portId)
  const server = cloud.servers.get(port?.device_id)
  if (!port || !server) return
  unplug(cloud, port)
  cloud.servers.update(server.id, { portIds: server.portIds.filter((id) => id !== portId) })
}

export const serverInterfaceRoutes = [
  route(`GET ${PATH}`, policy.reader('os-attach-interfaces:list'), (call) =>
    ok({ interfaceAttachments: portsOf(call.cloud, findServer(call)).map((port) => view(call, port)) }),
  ),
  route(`GET ${PATH}/:port`, policy.reader('os-attach-interfaces:show'), (call) => {
    const port =
      portsOf(call.cloud, findServer(call)).find(({ id }) => id === call.param('port')) ??
      fail(404, `Port id ${call.param('port')} could not be found.`)
    return ok({ interfaceAttachment: view(call, port) })
  }),
  route(`POST ${PATH}`, policy.member('os-attach-interfaces:create'), (call) => {
    const { cloud, now } = call
    const server = findServer(call)
    const nic = requestedNic(call, server)
    requireIdle(call, server, 'attach_interface', PLUGGABLE)
    checkNic(call, nic, 404)
    // The new port gets the default group, whatever the server's other ports have.
    const port = plug(cloud, server, nic, [defaultGroup(cloud, server.projectId, now).id], now)
    recordAction(call, server, 'attach_interface', { portIds: [...server.portIds, port.id], updatedAt: now })
    return ok({ interfaceAttachment: view(call, port) })
  }),
  route(`DELETE ${PATH}/:port`, policy.member('os-attach-interfaces:delete'), (call) => {
    const server = findServer(call)
    requireIdle(call, server, 'detach_interface', PLUGGABLE)
    recordAction(call, server, 'detach_interface', { updatedAt: call.now })
    // Nova accepts any port here, and finds out later that it is not attached.
    if (server.portIds.includes(call.param('port')))
      schedule(call.cloud, 'detach', call.param('port'), call.now, DETACH_MS)
    return { status: 202 }
  }),
]
