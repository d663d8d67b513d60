import { z } from 'zod'

import type { Tables } from '../cloud.ts'
import { fail } from '../frame/errors.ts'
import { admin, enforce } from '../frame/route.ts'
import { commonFields, newRow, type Collection } from './collection.ts'
import type { Network } from './model.ts'

const creation = z.object({
  network: z.strictObject({
    ...commonFields,
    admin_state_up: z.literal(true).optional(),
    shared: z.boolean().default(false),
    'router:external': z.boolean().default(false),
  }),
})

export const subnetsOf = (tables: Tables, networkId: string) =>
  tables.subnets.filter((subnet) => subnet.network_id === networkId)

export const networks: Collection<Network> = {
  singular: 'network',
  table: (call) => call.cloud.networks,
  notFound: (id) => fail(404, `Network ${id} could not be found.`, 'NetworkNotFound'),
  isShared: (_call, network) => network.shared || network['router:external'],
  filters: ['name', 'status', 'shared', 'router:external', 'admin_state_up', 'mtu'],
  view: (call, network) => ({
    name: network.name,
    admin_state_up: true,
    mtu: network['router:external'] ? 1500 : 1450,
    status: 'ACTIVE',
    subnets: subnetsOf(call.cloud, network.id).map((subnet) => subnet.id),
    shared: network.shared,
    availability_zone_hints: [],
    availability_zones: [],
    ipv4_address_scope: null,
    ipv6_address_scope: null,
    'router:external': network['router:external'],
    port_security_enabled: true,
    ...(network['router:external'] && { is_default: false }),
  }),
  create(call) {
    const { network } = call.body(creation)
    if (network.shared) enforce(call, admin('create_network:shared'))
    if (network['router:external']) enforce(call, admin('create_network:router:external'))
    return { ...newRow(call, network), shared: network.shared, 'router:external': network['router:external'] }
  },
  beforeDelete({ cloud }, { id }) {
    const user =
      cloud.ports.find((port) => port.network_id === id) ??
      cloud.floatingIps.find((ip) => ip.floating_network_id === id)
    if (user) {
      fail(
        409,
        `Unable to complete operation on network ${id}. There are one or more ports still in use on the network, id for these ports is: ${user.id}.`,
        'NetworkInUse',
      )
    }
    cloud.subnets.deleteWhere((subnet) => subnet.network_id === id)
  },
}
