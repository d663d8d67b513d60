import { z } from 'zod'

import { fail } from '../frame/errors.ts'
import { admin, enforce } from '../frame/route.ts'
import { allocate } from './addresses.ts'
import { commonFields, find, newRow, type Collection } from './collection.ts'
import { releaseFloatingIps } from './floating-ips.ts'
import { macFor } from './ipv4.ts'
import type { Port } from './model.ts'
import { networks, subnetsOf } from './networks.ts'
import { defaultGroup, securityGroups } from './security-groups.ts'

const creation = z.object({
  port: z.strictObject({
    ...commonFields,
    network_id: z.string(),
    admin_state_up: z.literal(true).optional(),
    fixed_ips: z
      .array(z.strictObject({ subnet_id: z.string().optional(), ip_address: z.ipv4().optional() }))
      .optional(),
    security_groups: z.array(z.string()).optional(),
  }),
})

const edit = z.object({ port: z.strictObject({ security_groups: z.array(z.string()) }) })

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
    const wishes = port.fixed_ips ?? (subnetsOf(cloud, network.id).length > 0 ? [{}] : [])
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
    const groups = call.body(edit).port.security_groups
    return { ...port, security_groups: groups.map((id) => find(call, securityGroups, id).id) }
  },
  beforeDelete: (call, port) => releaseFloatingIps(call.cloud, port.id),
}
