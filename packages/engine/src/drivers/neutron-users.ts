/** What stands behind a port, and so keeps a network, a subnet or a router from being deleted. */
import { kinds } from '@sextant/resources'

import type { Context } from '../context.ts'
import type { Live, Planning, User } from '../driver.ts'
import { called, isDoomed } from './neutron-steps.ts'
import { ownOnly } from './neutron.ts'
import { addressesOf, instanceOf, listPorts, type Port } from './port.ts'
import { orGap, pairId } from './wire.ts'

export const ROUTER_INTERFACES = [
  'network:router_interface',
  'network:router_interface_distributed',
  'network:ha_router_replicated_interface',
]

/** Neutron deletes these itself, along with their network. */
const HOUSEKEEPING = ['network:dhcp', 'network:distributed', 'network:floatingip_agent_gateway']

export const isRouterInterface = (port: Port): boolean => ROUTER_INTERFACES.includes(port.device_owner ?? '')

export const portName = (port: Port): string => port.name || (addressesOf(port)[0] ?? port.mac_address)

export async function portsOn(ctx: Context, query: { network_id: string } | { fixed_ips: string }) {
  return (await listPorts(ctx, query)).filter((port) => !HOUSEKEEPING.includes(port.device_owner ?? ''))
}

/** So many are read one by one, and more in one list. */
const FEW = 10

/** Whatever has the port plugged in. */
export async function holderOf({ ctx, find }: Planning, port: Port): Promise<User | undefined> {
  const { device_id: device, device_owner: owner } = port
  const address = addressesOf(port)[0] ?? port.mac_address
  if (!device) return undefined
  if (owner === 'network:router_gateway') {
    const router = await find(kinds.router, device)
    return router
      ? { kind: 'router', id: device, name: called(router) }
      : { what: 'another project’s router' }
  }
  if (!ownOnly.belongs(port, ctx) && owner !== 'network:floatingip') return { what: 'another project’s port' }
  if (owner === 'network:floatingip') return { kind: 'floatingIp', id: device, name: address }
  if (isRouterInterface(port)) {
    const router = await find(kinds.router, device)
    return {
      kind: 'routerInterface',
      id: port.id,
      name: router ? `${address} of ${called(router)}` : address,
    }
  }
  if (!instanceOf(port)) return { what: `${owner ?? 'a device'} at ${address}` }
  const name = (await find(kinds.instance, device))?.name ?? device
  return {
    kind: 'instance',
    id: device,
    name,
    within: { kind: 'interfaceAttach', id: pairId(device, port.id) },
  }
}

async function usersOfPorts(planning: Planning, ports: Port[]): Promise<User[]> {
  if (ports.filter(instanceOf).length > FEW) await planning.list(kinds.instance)
  const users = ports.map(async (port): Promise<User[]> => {
    const holder = await holderOf(planning, port)
    const itself = ownOnly.belongs(port, planning.ctx)
      ? { kind: 'port', id: port.id, name: portName(port) }
      : { what: 'another project’s port' }
    // Nova names none of its ports, and any other outlasts its instance.
    return holder ? [holder, ...(instanceOf(port) && port.name ? [itself] : [])] : [itself]
  })
  return (await Promise.all(users)).flat()
}

/** The clusters that are fixed to a network or a subnet. Magnum keeps the reference as a name or as an id. */
async function clustersOn(
  { ctx, list }: Planning,
  field: 'fixedNetwork' | 'fixedSubnet',
  { id, name }: Pick<Live, 'id' | 'name'>,
): Promise<User[]> {
  if (!ctx.connection.has(kinds.cluster.service)) return []
  // With Magnum down, their nodes' ports still speak for them.
  const all = (await orGap([], [], () => list(kinds.cluster))) ?? []
  return all
    .filter(({ inputs }) => inputs[field] === id || inputs[field] === name)
    .map((cluster) => ({ kind: 'cluster', id: cluster.id, name: cluster.name }))
}

export async function usersOfSegment(
  planning: Planning & { live: Pick<Live, 'id' | 'name'> },
  field: 'fixedNetwork' | 'fixedSubnet',
  ports: Port[],
): Promise<User[]> {
  const [clusters, others] = await Promise.all([
    clustersOn(planning, field, planning.live),
    usersOfPorts(planning, ports),
  ])
  // A cluster that goes takes its nodes along, and nothing here tells those from other instances.
  const nodesGo = clusters.some((each) => 'id' in each && isDoomed(planning, kinds.cluster, each.id))
  return [...clusters, ...others.filter((each) => !(nodesGo && 'kind' in each && each.kind === 'instance'))]
}
