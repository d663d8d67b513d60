import { z } from 'zod'

import type { Tables } from '../cloud.ts'
import { fail } from '../frame/errors.ts'
import { admin, enforce } from '../frame/route.ts'
import { allocate, usualWishes } from './addresses.ts'
import { badRequest, commonFields, find, labels, newRow, type Collection } from './collection.ts'
import { floatingIpsOn, releaseFloatingIps } from './floating-ips.ts'
import { ipAddress, macFor } from './ip.ts'
import type { FixedIp, Port } from './model.ts'
import { networks } from './networks.ts'
import { ROUTER_INTERFACE } from './routers.ts'
import { defaultGroup, securityGroups } from './security-groups.ts'

const fixedIps = z.array(
  z.strictObject({ subnet_id: z.string().optional(), ip_address: ipAddress.optional() }),
)

const mac = z.mac().toLowerCase()

const settings = z
  .strictObject({
    ...labels,
    admin_state_up: z.boolean(),
    port_security_enabled: z.boolean(),
    security_groups: z.array(z.string()),
    fixed_ips: fixedIps,
    allowed_address_pairs: z.array(z.strictObject({ ip_address: z.string(), mac_address: mac.optional() })),
  })
  .partial()

const creation = z.object({
  port: settings.extend({ ...commonFields, network_id: z.string(), mac_address: mac.optional() }),
})
const edit = z.object({ port: settings })

/** The port with these allowed addresses, if it has the port security that they and its groups need. */
function secured(
  port: Port,
  pairs: z.infer<typeof settings>['allowed_address_pairs'] = port.allowed_address_pairs,
): Port {
  if (port.port_security_enabled === false && port.security_groups.length > 0)
    fail(
      409,
      'Port has security group associated. Cannot disable port security or IP address until security group is removed.',
      'PortSecurityPortHasSecurityGroup',
    )
  if (port.port_security_enabled === false && pairs?.length)
    fail(
      409,
      'Port Security must be enabled in order to have allowed address pairs on a port.',
      'AddressPairAndPortSecurityRequired',
    )
  return {
    ...port,
    allowed_address_pairs: pairs?.map((pair) => ({ mac_address: port.mac_address, ...pair })),
  }
}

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
    admin_state_up: port.admin_state_up ?? true,
    status: port.device_id && port.admin_state_up !== false ? 'ACTIVE' : 'DOWN',
    device_id: port.device_id,
    device_owner: port.device_owner,
    fixed_ips: port.fixed_ips,
    allowed_address_pairs: port.allowed_address_pairs ?? [],
    extra_dhcp_opts: [],
    security_groups: port.security_groups,
    'binding:vnic_type': 'normal',
    port_security_enabled: port.port_security_enabled ?? true,
  }),
  create(call) {
    const { cloud } = call
    const { port } = call.body(creation)
    const network = find(call, networks, port.network_id)
    if (network.project_id !== call.projectId && !network.shared) enforce(call, admin('create_port'))
    const row = newRow(call, port)
    const groups = port.security_groups?.map((id) => find(call, securityGroups, id))
    const wishes = port.fixed_ips ?? usualWishes(cloud, network.id)
    const { mac_address = macFor(row.id), port_security_enabled = network.port_security_enabled } = port
    if (
      port.mac_address &&
      cloud.ports.find((each) => each.network_id === network.id && each.mac_address === mac_address)
    )
      fail(
        409,
        `Unable to complete operation for network ${network.id}. The mac address ${mac_address} is in use.`,
        'MacAddressInUse',
      )
    const usual = port_security_enabled === false ? [] : [defaultGroup(cloud, row.project_id, call.now)]
    const made = {
      ...row,
      network_id: network.id,
      mac_address,
      admin_state_up: port.admin_state_up,
      port_security_enabled,
      fixed_ips: allocate(cloud, network.id, wishes),
      security_groups: (groups ?? usual).map((group) => group.id),
      device_id: '',
      device_owner: '',
      madeByNova: false,
    }
    return secured(made, port.allowed_address_pairs)
  },
  update(call, port) {
    const {
      security_groups = port.security_groups,
      fixed_ips,
      allowed_address_pairs,
      ...rest
    } = call.body(edit).port
    const edited = {
      ...port,
      ...rest,
      security_groups: security_groups.map((id) => find(call, securityGroups, id).id),
      fixed_ips: fixed_ips ? readdress(call.cloud, port, fixed_ips) : port.fixed_ips,
    }
    return secured(edited, allowed_address_pairs)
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
