import { z } from 'zod'

import type { Tables } from '../cloud.ts'
import { fail } from '../frame/errors.ts'
import { admin, enforce } from '../frame/route.ts'
import { allocate, usualWishes } from './addresses.ts'
import { badRequest, commonFields, find, newRow, type Collection } from './collection.ts'
import { floatingIpsOn, releaseFloatingIps } from './floating-ips.ts'
import { ipAddress, macFor } from './ip.ts'
import type { FixedIp, Port } from './model.ts'
import { networks } from './networks.ts'
import { ROUTER_INTERFACE } from './routers.ts'
import { defaultGroup, securityGroups } from './security-groups.ts'

const fixedIps = z.array(
  z.strictObject({ subnet_id: z.string().optional(), ip_address: ipAddress.optional() }),
)

const creation = z.object({
  port: z.strictObject({
    ...commonFields,
    network_id: z.string(),
    admin_state_up: z.literal(true).optional(),
    fixed_ips: fixedIps.optional(),
    security_groups: z.array(z.string()).optional(),
  }),
})

const edit = z.object({
  port: z
    .strictObject({
      name: z.string().max(255),
      description: z.string().max(255),
      security_groups: z.array(z.string()),
      fixed_ips: fixedIps,
    })
    .partial(),
})

/** The wishes replace the whole list. One that describes an address the port already has keeps it. */
function readdress(tables: Tables, port: Port, wishes: Partial<FixedIp>[]): FixedIp[] {
  const dropped = new Set(port.fixed_ips)
  const fresh = wishes.filter((wish) => {
    const held = [...dropped].find((ip) =>
      wish.ip_address ? ip.ip_address === wish.ip_address : ip.subnet_id === wish.subnet_id,
    )
    return !(held && dropped.delete(held))
  })
  const floated = floatingIpsOn(tables, port.id).map((ip) => ip.fixed_ip_address)
  if ([...dropped].some((ip) => floated.includes(ip.ip_address))) {
    badRequest(
      'port',
      `Cannot update the fixed_ips of the port ${port.id}, because its original fixed_ip has been associated to a floating ip`,
    )
  }
  return [...port.fixed_ips.filter((ip) => !dropped.has(ip)), ...allocate(tables, port.network_id, fresh)]
}

export const ports: Collection<Port> = {
  singular: 'port',
  table: (call) => call.cloud.ports,
  notFound: (id) => fail(404, `Port ${id} could not be found.`, 'PortNotFound'),
  filters: [
    'name',
    'network_id',
    'device_id',
    'device_owner',
    'mac_address',
    'status',
    'fixed_ips',
    'security_groups',
  ],
  view: (_call, port) => ({
    name: port.name,
    network_id: port.network_id,
    mac_address: port.mac_address,
    admin_state_up: true,
    status: port.device_id ? 'ACTIVE' : 'DOWN',
    device_id: port.device_id,
    device_owner: port.device_owner,
    fixed_ips: port.fixed_ips,
    allowed_address_pairs: [],
    extra_dhcp_opts: [],
    security_groups: port.security_groups,
    'binding:vnic_type': 'normal',
    port_security_enabled: true,
  }),
  create(call) {
    const { cloud } = call
    const { port } = call.body(creation)
    const network = find(call, networks, port.network_id)
    if (network.project_id !== call.projectId && !network.shared) enforce(call, admin('create_port'))
    const row = newRow(call, port)
    const groups = port.security_groups?.map((id) => find(call, securityGroups, id))
    const wishes = port.fixed_ips ?? usualWishes(cloud, network.id)
    return {
      ...row,
      network_id: network.id,
      mac_address: macFor(row.id),
      fixed_ips: allocate(cloud, network.id, wishes),
      security_groups: (groups ?? [defaultGroup(cloud, row.project_id, call.now)]).map((group) => group.id),
      device_id: '',
      device_owner: '',
      madeByNova: false,
    }
  },
  update(call, port) {
    const { security_groups = port.security_groups, fixed_ips, ...labels } = call.body(edit).port
    return {
      ...port,
      ...labels,
      security_groups: security_groups.map((id) => find(call, securityGroups, id).id),
      fixed_ips: fixed_ips ? readdress(call.cloud, port, fixed_ips) : port.fixed_ips,
    }
  },
  beforeDelete(call, { id, device_owner }) {
    if (device_owner === ROUTER_INTERFACE) {
      fail(
        409,
        `Port ${id} cannot be deleted directly via the port API: has device owner ${device_owner}.`,
        'ServicePortInUse',
      )
    }
    releaseFloatingIps(call.cloud, id)
  },
}
