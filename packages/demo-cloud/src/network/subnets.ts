import { z } from 'zod'

import { fail } from '../frame/errors.ts'
import { admin, enforce } from '../frame/route.ts'
import { commonFields, find, newRow, type Collection } from './collection.ts'
import { rangeOf, toAddress } from './ipv4.ts'
import type { Subnet } from './model.ts'
import { networks, subnetsOf } from './networks.ts'

const creation = z.object({
  subnet: z.strictObject({
    ...commonFields,
    network_id: z.string(),
    ip_version: z.literal(4, 'the demo cloud has only IPv4'),
    cidr: z.string(),
    enable_dhcp: z.boolean().default(true),
    dns_nameservers: z.array(z.ipv4()).default([]),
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
    const { gateway, poolStart, poolEnd } = rangeOf(subnet.cidr)
    return {
      name: subnet.name,
      network_id: subnet.network_id,
      ip_version: 4,
      subnetpool_id: null,
      enable_dhcp: subnet.enable_dhcp,
      ipv6_ra_mode: null,
      ipv6_address_mode: null,
      gateway_ip: toAddress(gateway),
      cidr: subnet.cidr,
      allocation_pools: [{ start: toAddress(poolStart), end: toAddress(poolEnd) }],
      host_routes: [],
      dns_nameservers: subnet.dns_nameservers,
      'router:external': call.cloud.networks.get(subnet.network_id)?.['router:external'],
      service_types: [],
    }
  },
  create(call) {
    const { subnet } = call.body(creation)
    const { network_id, enable_dhcp, dns_nameservers } = subnet
    if (find(call, networks, network_id).project_id !== call.projectId) enforce(call, admin('create_subnet'))
    if (!z.cidrv4().safeParse(subnet.cidr).success) invalid(`${subnet.cidr} is not in a CIDR format`)
    const { first, last, poolStart, poolEnd, cidr } = rangeOf(subnet.cidr)
    if (poolStart > poolEnd)
      invalid('Subnet has a prefix length that is incompatible with DHCP service enabled')
    const siblings = subnetsOf(call.cloud, network_id).map((other) => rangeOf(other.cidr))
    if (siblings.some((other) => other.first <= last && first <= other.last)) {
      invalid(`Requested subnet with cidr: ${cidr} for network: ${network_id} overlaps with another subnet`)
    }
    return { ...newRow(call, subnet), network_id, cidr, enable_dhcp, dns_nameservers }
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
