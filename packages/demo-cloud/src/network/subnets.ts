import { z } from 'zod'

import { fail } from '../frame/errors.ts'
import { admin, enforce } from '../frame/route.ts'
import { commonFields, find, newRow, type Collection } from './collection.ts'
import { ipAddress, isCidr, rangeOf, toAddress } from './ip.ts'
import type { Subnet } from './model.ts'
import { networks, subnetsOf } from './networks.ts'

const ipv6Mode = z.enum(['slaac', 'dhcpv6-stateful', 'dhcpv6-stateless']).nullable().default(null)

const creation = z.object({
  subnet: z.strictObject({
    ...commonFields,
    network_id: z.string(),
    ip_version: z.literal([4, 6]),
    ipv6_ra_mode: ipv6Mode,
    ipv6_address_mode: ipv6Mode,
    cidr: z.string(),
    enable_dhcp: z.boolean().default(true),
    dns_nameservers: z.array(ipAddress).default([]),
  }),
})

function invalid(reason: string): never {
  fail(400, `Invalid input for operation: ${reason}.`, 'InvalidInput')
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
    const { version, gateway, poolStart, poolEnd } = rangeOf(subnet.cidr)
    return {
      name: subnet.name,
      network_id: subnet.network_id,
      ip_version: version,
      subnetpool_id: null,
      enable_dhcp: subnet.enable_dhcp,
      ipv6_ra_mode: subnet.ipv6_ra_mode ?? null,
      ipv6_address_mode: subnet.ipv6_address_mode ?? null,
      gateway_ip: toAddress(gateway, version),
      cidr: subnet.cidr,
      allocation_pools: [{ start: toAddress(poolStart, version), end: toAddress(poolEnd, version) }],
      host_routes: [],
      dns_nameservers: subnet.dns_nameservers,
      'router:external': call.cloud.networks.get(subnet.network_id)?.['router:external'],
      service_types: [],
    }
  },
  create(call) {
    const { subnet } = call.body(creation)
    const { network_id, enable_dhcp, dns_nameservers, ipv6_ra_mode, ipv6_address_mode } = subnet
    if (find(call, networks, network_id).project_id !== call.projectId) enforce(call, admin('create_subnet'))
    if (!isCidr(subnet.cidr)) invalid(`${subnet.cidr} is not in a CIDR format`)
    const { version, first, last, poolStart, poolEnd, cidr } = rangeOf(subnet.cidr)
    if (version !== subnet.ip_version)
      invalid(`cidr '${subnet.cidr}' does not match the ip_version '${subnet.ip_version}'`)
    if (poolStart > poolEnd)
      invalid('Subnet has a prefix length that is incompatible with DHCP service enabled')
    const siblings = subnetsOf(call.cloud, network_id).map((other) => rangeOf(other.cidr))
    if (siblings.some((other) => other.version === version && other.first <= last && first <= other.last)) {
      invalid(`Requested subnet with cidr: ${cidr} for network: ${network_id} overlaps with another subnet`)
    }
    return {
      ...newRow(call, subnet),
      network_id,
      cidr,
      enable_dhcp,
      dns_nameservers,
      ipv6_ra_mode,
      ipv6_address_mode,
    }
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
