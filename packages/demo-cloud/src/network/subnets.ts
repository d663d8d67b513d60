import { z } from 'zod'

import { fail } from '../frame/errors.ts'
import { admin, enforce } from '../frame/route.ts'
import { commonFields, find, invalid, labels, newRow, type Collection } from './collection.ts'
import {
  gatewayOf,
  ipAddress,
  isCidr,
  isHostIn,
  overlap,
  poolsOf,
  rangeOf,
  toNumber,
  versionOf,
} from './ip.ts'
import type { Subnet } from './model.ts'
import { networks, subnetsOf } from './networks.ts'

const ipv6Mode = z.enum(['slaac', 'dhcpv6-stateful', 'dhcpv6-stateless']).nullable().default(null)

const settings = z
  .strictObject({
    ...labels,
    enable_dhcp: z.boolean(),
    dns_nameservers: z.array(ipAddress).max(5),
    gateway_ip: ipAddress.nullable(),
    allocation_pools: z.array(z.strictObject({ start: ipAddress, end: ipAddress })),
  })
  .partial()

const creation = z.object({
  subnet: settings.extend({
    ...commonFields,
    network_id: z.string(),
    ip_version: z.literal([4, 6]),
    ipv6_ra_mode: ipv6Mode,
    ipv6_address_mode: ipv6Mode,
    cidr: z.string(),
  }),
})
const edit = z.object({ subnet: settings })

/** Pools that were worked out once stay as they are when the gateway moves. */
function withPools(subnet: Subnet): Subnet {
  const [gateway, pools] = [gatewayOf(subnet), poolsOf(subnet)]
  for (const { start, end } of pools) {
    if (!isHostIn(subnet.cidr, start) || !isHostIn(subnet.cidr, end))
      fail(
        400,
        `The allocation pool ${start}-${end} spans beyond the subnet cidr ${subnet.cidr}.`,
        'OutOfBoundsAllocationPool',
      )
    if (gateway && toNumber(start) <= toNumber(gateway) && toNumber(gateway) <= toNumber(end))
      fail(
        409,
        `Gateway ip ${gateway} conflicts with allocation pool ${start}-${end}.`,
        'GatewayConflictWithAllocationPools',
      )
  }
  return { ...subnet, allocation_pools: pools }
}

export const subnets: Collection<Subnet> = {
  singular: 'subnet',
  table: (call) => call.cloud.subnets,
  notFound: (id) => fail(404, `Subnet ${id} could not be found.`, 'SubnetNotFound'),
  isShared(call, subnet) {
    const network = call.cloud.networks.get(subnet.network_id)
    return network !== undefined && (network.shared || network['router:external'])
  },
  filters: ['name', 'network_id', 'cidr', 'ip_version', 'enable_dhcp', 'gateway_ip', 'router:external'],
  view(call, subnet) {
    return {
      name: subnet.name,
      network_id: subnet.network_id,
      ip_version: versionOf(subnet.cidr),
      subnetpool_id: null,
      enable_dhcp: subnet.enable_dhcp,
      ipv6_ra_mode: subnet.ipv6_ra_mode ?? null,
      ipv6_address_mode: subnet.ipv6_address_mode ?? null,
      gateway_ip: gatewayOf(subnet),
      cidr: subnet.cidr,
      allocation_pools: poolsOf(subnet),
      host_routes: [],
      dns_nameservers: subnet.dns_nameservers,
      'router:external': call.cloud.networks.get(subnet.network_id)?.['router:external'],
      service_types: [],
    }
  },
  create(call) {
    const { subnet } = call.body(creation)
    const { network_id, enable_dhcp = true, dns_nameservers = [] } = subnet
    if (find(call, networks, network_id).project_id !== call.projectId) enforce(call, admin('create_subnet'))
    if (!isCidr(subnet.cidr)) invalid(`${subnet.cidr} is not in a CIDR format`)
    const { version, poolStart, poolEnd, cidr } = rangeOf(subnet.cidr)
    if (version !== subnet.ip_version)
      invalid(`cidr '${subnet.cidr}' does not match the ip_version '${subnet.ip_version}'`)
    if (enable_dhcp && poolStart > poolEnd)
      invalid('Subnet has a prefix length that is incompatible with DHCP service enabled')
    if (subnetsOf(call.cloud, network_id).some((other) => overlap(other.cidr, cidr))) {
      invalid(`Requested subnet with cidr: ${cidr} for network: ${network_id} overlaps with another subnet`)
    }
    return withPools({ ...subnet, ...newRow(call, subnet), cidr, enable_dhcp, dns_nameservers })
  },
  update(call, row) {
    const { subnet } = call.body(edit)
    const gateway = gatewayOf(row)
    const holder =
      subnet.gateway_ip !== undefined &&
      subnet.gateway_ip !== gateway &&
      call.cloud.ports.find(({ fixed_ips }) =>
        fixed_ips.some((ip) => ip.subnet_id === row.id && ip.ip_address === gateway),
      )
    if (holder)
      fail(
        409,
        `Current gateway ip ${gateway} already in use by port ${holder.id}. Unable to update.`,
        'GatewayIpInUse',
      )
    return withPools({ ...withPools(row), ...subnet })
  },
  beforeDelete({ cloud }, { id }) {
    if (cloud.ports.find((port) => port.fixed_ips.some((ip) => ip.subnet_id === id))) {
      fail(
        409,
        `Unable to complete operation on subnet ${id}: One or more ports have an IP allocation from this subnet.`,
        'SubnetInUse',
      )
    }
  },
}
