import { z } from 'zod'

import type { Tables } from '../cloud.ts'
import { fail } from '../frame/errors.ts'
import { admin, enforce, reaches, type Call } from '../frame/route.ts'
import { allocate } from './addresses.ts'
import { badRequest, commonFields, find, newRow, type Collection } from './collection.ts'
import { ipAddress, versionOf } from './ip.ts'
import type { FloatingIp } from './model.ts'
import { networks } from './networks.ts'
import { routerBetween } from './routers.ts'

const UNBOUND = { port_id: null, fixed_ip_address: null, router_id: null }

const target = { port_id: z.string().nullish(), fixed_ip_address: ipAddress.nullish() }
const creation = z.object({
  floatingip: z.strictObject({
    ...commonFields,
    ...target,
    floating_network_id: z.string(),
    floating_ip_address: z.ipv4().optional(),
    subnet_id: z.string().optional(),
  }),
})
const edit = z.object({
  floatingip: z.strictObject({ ...target, description: z.string().max(255).optional() }),
})

export const floatingIpsOn = (tables: Tables, portId: string) =>
  tables.floatingIps.filter((ip) => ip.port_id === portId)

export function releaseFloatingIps(tables: Tables, portId: string): void {
  for (const { id } of floatingIpsOn(tables, portId)) tables.floatingIps.update(id, UNBOUND)
}

/** Whoever held the address before loses it without a word. */
function bind(
  call: Call,
  ip: FloatingIp,
  { port_id, fixed_ip_address }: z.infer<z.ZodObject<typeof target>>,
): FloatingIp {
  const { cloud } = call
  if (!port_id) {
    if (fixed_ip_address) badRequest('floatingip', 'fixed_ip_address cannot be specified without a port_id')
    return { ...ip, ...UNBOUND }
  }
  const port = cloud.ports.get(port_id)
  if (!port || !reaches(call, port.project_id))
    fail(404, `Port ${port_id} could not be found.`, 'PortNotFound')
  const [fixed, ...others] = port.fixed_ips.filter(
    ({ ip_address }) => versionOf(ip_address) === 4 && ip_address === (fixed_ip_address ?? ip_address),
  )
  if (!fixed) {
    badRequest(
      'floatingip',
      fixed_ip_address
        ? `Port ${port_id} does not have fixed ip ${fixed_ip_address}`
        : `Cannot add floating IP to port ${port_id} that has no fixed IPv4 addresses`,
    )
  }
  if (others.length > 0) {
    badRequest(
      'floatingip',
      `Port ${port_id} has multiple fixed IPv4 addresses.  Must provide a specific IPv4 address when assigning a floating IP`,
    )
  }
  const external = ip.floating_network_id
  const router =
    routerBetween(cloud, fixed.subnet_id, external) ??
    fail(
      404,
      `External network ${external} is not reachable from subnet ${fixed.subnet_id}.  Therefore, cannot associate Port ${port_id} with a Floating IP.`,
      'ExternalGatewayForFloatingIPNotFound',
    )
  if (
    floatingIpsOn(cloud, port_id).some(
      (other) => other.id !== ip.id && other.fixed_ip_address === fixed.ip_address,
    )
  ) {
    fail(
      409,
      `Cannot associate floating IP ${ip.floating_ip_address} (${ip.id}) with port ${port_id} using fixed IP ${fixed.ip_address}, as that fixed IP already has a floating IP on external network ${external}.`,
      'FloatingIPPortAlreadyAssociated',
    )
  }
  return { ...ip, port_id, fixed_ip_address: fixed.ip_address, router_id: router.id }
}

export const floatingIps: Collection<FloatingIp> = {
  singular: 'floatingip',
  table: (call) => call.cloud.floatingIps,
  notFound: (id) => fail(404, `Floating IP ${id} could not be found`, 'FloatingIPNotFound'),
  filters: [
    'floating_ip_address',
    'floating_network_id',
    'fixed_ip_address',
    'port_id',
    'router_id',
    'status',
  ],
  view(call, ip) {
    const port = call.cloud.ports.get(ip.port_id)
    return {
      floating_ip_address: ip.floating_ip_address,
      floating_network_id: ip.floating_network_id,
      router_id: ip.router_id,
      port_id: ip.port_id,
      fixed_ip_address: ip.fixed_ip_address,
      status: port ? 'ACTIVE' : 'DOWN',
      port_details: port
        ? {
            name: port.name,
            network_id: port.network_id,
            mac_address: port.mac_address,
            admin_state_up: true,
            status: port.device_id ? 'ACTIVE' : 'DOWN',
            device_id: port.device_id,
            device_owner: port.device_owner,
          }
        : null,
    }
  },
  create(call) {
    const given = call.body(creation).floatingip
    const { floating_network_id, floating_ip_address: ip_address, subnet_id } = given
    if (ip_address) enforce(call, admin('create_floatingip:floating_ip_address'))
    if (!find(call, networks, floating_network_id)['router:external']) {
      badRequest('floatingip', `Network ${floating_network_id} is not a valid external network`)
    }
    const [picked] = allocate(call.cloud, floating_network_id, [{ ip_address, subnet_id, version: 4 }])
    const { name: _, ...row } = newRow(call, given)
    return bind(
      call,
      { ...row, ...UNBOUND, floating_network_id, floating_ip_address: picked?.ip_address ?? '' },
      given,
    )
  },
  update(call, ip) {
    const { description, ...given } = call.body(edit).floatingip
    const described = { ...ip, description: description ?? ip.description }
    return description !== undefined && given.port_id === undefined ? described : bind(call, described, given)
  },
}
