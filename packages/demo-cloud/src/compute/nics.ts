import { randomUUID } from 'node:crypto'

import type { Tables } from '../cloud.ts'
import { fail } from '../frame/errors.ts'
import type { Call } from '../frame/route.ts'
import { addressesInUse, allocate, usualWishes } from '../network/addresses.ts'
import { lookUp } from '../network/collection.ts'
import { releaseFloatingIps } from '../network/floating-ips.ts'
import { isHostIn, macFor } from '../network/ip.ts'
import type { Port } from '../network/model.ts'
import { networks, subnetsOf } from '../network/networks.ts'
import { ports } from '../network/ports.ts'
import type { NicRequest, Server } from './model.ts'
import { zoneOf } from './zones.ts'

/** A port may have been deleted in Neutron behind Nova's back. */
export const portsOf = (tables: Tables, server: Server): Port[] =>
  server.portIds.flatMap((id) => tables.ports.get(id) ?? [])

/** Nova's choice when no network is named: the project's only one, if it has any. */
export function defaultNics({ cloud }: Call, projectId: string): NicRequest[] {
  const usable = cloud.networks.filter((network) => network.project_id === projectId || network.shared)
  if (usable.length > 1) fail(409, 'Multiple possible networks found, use a Network ID to be more specific.')
  return usable.map((network) => ({ networkId: network.id }))
}

/** What Nova checks before it answers. The rest only fails once the server is being built. */
export function checkNic(call: Call, nic: NicRequest, missingStatus: 400 | 404): void {
  if ('portId' in nic) {
    const port =
      lookUp(call, ports, nic.portId) ?? fail(missingStatus, `Port id ${nic.portId} could not be found.`)
    if (port.device_id) fail(409, `Port ${port.id} is still in use.`)
    const isFiltered = call.cloud.networks.get(port.network_id)?.port_security_enabled !== false
    if (isFiltered && subnetsOf(call.cloud, port.network_id).length === 0)
      fail(
        400,
        'Network requires port_security_enabled and subnet associated in order to apply security groups.',
      )
    return
  }
  const { id } =
    lookUp(call, networks, nic.networkId) ??
    fail(missingStatus, `Network ${nic.networkId} could not be found.`)
  if (subnetsOf(call.cloud, id).length === 0)
    fail(400, `Network ${id} requires a subnet in order to boot instances on.`)
  if (nic.fixedIp && addressesInUse(call.cloud, id).has(nic.fixedIp)) {
    const holder = call.cloud.ports.find(
      (port) => port.network_id === id && port.fixed_ips.some((ip) => ip.ip_address === nic.fixedIp),
    )
    fail(400, `Fixed IP address ${nic.fixedIp} is already in use on instance ${holder?.device_id ?? ''}.`)
  }
}

export function plug(tables: Tables, server: Server, nic: NicRequest, groupIds: string[], now: number): Port {
  const device = { device_id: server.id, device_owner: `compute:${zoneOf(server.host)}` }
  if ('portId' in nic) {
    if (tables.ports.get(nic.portId)?.device_id !== '') fail(409, `Port ${nic.portId} is not usable.`)
    return tables.ports.update(nic.portId, device)
  }

  const { networkId, fixedIp } = nic
  const network = tables.networks.get(networkId)
  if (
    !network ||
    (network['router:external'] && !network.shared && network.project_id !== server.projectId)
  ) {
    fail(403, 'Failed to allocate the network(s), not rescheduling.')
  }
  if (fixedIp && !subnetsOf(tables, networkId).some(({ cidr }) => isHostIn(cidr, fixedIp))) {
    fail(
      400,
      `Invalid input received: Fixed IP ${fixedIp} is not a valid ip address for network ${networkId}.`,
    )
  }
  const id = randomUUID()
  return tables.ports.put({
    id,
    name: '',
    description: '',
    project_id: server.projectId,
    network_id: networkId,
    mac_address: macFor(id),
    fixed_ips: allocate(
      tables,
      networkId,
      fixedIp ? [{ ip_address: fixedIp }] : usualWishes(tables, networkId),
    ),
    port_security_enabled: network.port_security_enabled,
    security_groups: network.port_security_enabled === false ? [] : groupIds,
    ...device,
    madeByNova: true,
    createdAt: now,
  })
}

export function unplug(tables: Tables, port: Port): void {
  if (port.madeByNova) {
    releaseFloatingIps(tables, port.id)
    tables.ports.delete(port.id)
  } else {
    tables.ports.update(port.id, { device_id: '', device_owner: '' })
  }
}
