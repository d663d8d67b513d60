import type { Cloud } from '../cloud.ts'
import { advanceServer } from '../compute/server-tasks.ts'
import { toAddress, toNumber } from '../network/ip.ts'
import type { Node, NodeGroup } from './model.ts'

const FIRST_NODE = toNumber('10.128.0.10')

export const addressesOf = (group: NodeGroup): string[] => group.nodes.map((node) => node.address)

/** The nodes that a group has once it reaches its count. Those asked to leave go first, then the newest. */
export function settledNodes({ nodes, leaving = [], node_count, serial }: NodeGroup): Node[] {
  const staying = nodes.filter(({ serverId }) => !serverId || !leaving.includes(serverId))
  const fresh = Array.from({ length: node_count }, (_, index) =>
    toAddress(FIRST_NODE + BigInt(256 * serial + index)),
  ).filter((address) => !staying.some((node) => node.address === address))
  return [...staying, ...fresh.map((address) => ({ address }))].slice(0, node_count)
}

export const serversOf = (groups: NodeGroup[]): string[] =>
  groups.flatMap((group) => group.nodes.flatMap((node) => node.serverId ?? []))

export function destroyServer(cloud: Cloud, id: string, now: number): void {
  const server = cloud.servers.get(id)
  if (!server || server.vmState === 'deleted') return
  cloud.servers.update(id, { taskState: 'deleting' })
  advanceServer(cloud, id, now)
}
