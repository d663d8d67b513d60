import { z } from 'zod'

import type { Tables } from '../cloud.ts'
import { fail } from '../frame/errors.ts'
import { admin, enforce } from '../frame/route.ts'
import { commonFields, invalid, labels, newRow, type Collection } from './collection.ts'
import type { Network } from './model.ts'

const TUNNEL_MTU = 1450

const settings = z
  .strictObject({
    ...labels,
    admin_state_up: z.boolean(),
    mtu: z.int().min(68),
    port_security_enabled: z.boolean(),
    shared: z.boolean(),
    'router:external': z.boolean(),
  })
  .partial()

const creation = z.object({ network: settings.extend(commonFields) })
const edit = z.object({ network: settings })

function checkMtu({ mtu = 0 }: { mtu?: number }): void {
  if (mtu > 1500) invalid('Requested MTU is too big, maximum is 1500')
}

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
    admin_state_up: network.admin_state_up ?? true,
    mtu: network.mtu ?? (network['router:external'] ? 1500 : TUNNEL_MTU),
    status: 'ACTIVE',
    subnets: subnetsOf(call.cloud, network.id).map((subnet) => subnet.id),
    shared: network.shared,
    availability_zone_hints: [],
    availability_zones: [],
    ipv4_address_scope: null,
    ipv6_address_scope: null,
    'router:external': network['router:external'],
    port_security_enabled: network.port_security_enabled ?? true,
    ...(network['router:external'] && { is_default: false }),
  }),
  create(call) {
    const { network } = call.body(creation)
    if (network.shared) enforce(call, admin('create_network:shared'))
    if (network['router:external']) enforce(call, admin('create_network:router:external'))
    checkMtu(network)
    return { shared: false, 'router:external': false, ...network, ...newRow(call, network) }
  },
  update(call, row) {
    const { network } = call.body(edit)
    for (const name of ['shared', 'router:external'])
      if (name in network) enforce(call, admin(`update_network:${name}`))
    checkMtu(network)
    return { ...row, ...network }
  },
  beforeDelete({ cloud }, { id }) {
    const user =
      cloud.ports.find((port) => port.network_id === id) ??
      cloud.routers.find(({ gateway }) => gateway?.network_id === id) ??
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
