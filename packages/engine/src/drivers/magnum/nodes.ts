/** Magnum names no instances, so a node is recognised by its address or by its name. */
import { type ClusterNode, kinds } from '@sextant/resources'
import { z } from 'zod'

import { chunksOf, mapInBatches } from '../../batches.ts'
import { type Context, nova } from '../../context.ts'
import { listAll, type Live, touching } from '../../driver.ts'
import { listFloating } from '../floating-ip.ts'
import { findStack } from '../heat/read.ts'
import { addressesOf, instanceOf, listPorts } from '../port.ts'
import { isUuid } from '../wire.ts'
import { type Cluster, clusters } from './cluster-read.ts'
import { type NodeGroup, readGroups } from './group-read.ts'

/** So many fit in one URL. */
const ADDRESSES_PER_CALL = 50

interface Named {
  id: string
  name: string
}

/** What the names of a cluster's instances start with, under the Cluster API drivers or under Heat's. */
function prefixOf({ name, outputs: { stackId } }: Live<Cluster>): string {
  const stem = stackId && !isUuid(stackId) ? stackId : name.replaceAll(/[_.]/g, '-').slice(0, 30)
  return `${stem.toLowerCase().replaceAll(/[^a-z\d-]/g, '')}-`
}

async function holdersOf(ctx: Context, addresses: string[]): Promise<ClusterNode[]> {
  const holders: ClusterNode[] = []
  for (const some of chunksOf(addresses, ADDRESSES_PER_CALL)) {
    const [ports, floating] = await Promise.all([
      listPorts(ctx, {
        project_id: ctx.scope.projectId,
        fixed_ips: some.map((each) => `ip_address=${each}`),
      }),
      listFloating(ctx, { floating_ip_address: some }),
    ])
    holders.push(
      ...ports.flatMap((port) =>
        addressesOf(port).map((address) => ({ address, instanceId: instanceOf(port) })),
      ),
      ...floating.map((ip) => ({ address: ip.floating_ip_address, instanceId: ip.instanceId })),
    )
  }
  return holders.filter((holder) => holder.instanceId)
}

/** Of `gpu` and `gpu-big`, the longer name that fits wins. What fits none is of the control plane. */
function groupOf(rest: string, groups: Live<NodeGroup>[]): Live<NodeGroup> | undefined {
  const fitting = groups.filter(({ name }) => rest.startsWith(`${name.toLowerCase()}-`))
  return (
    fitting.toSorted((a, b) => b.name.length - a.name.length)[0] ??
    groups.find(({ inputs }) => inputs.role === 'master')
  )
}

/** The nodes of each group, by the group's id. */
export async function readNodes(
  ctx: Context,
  cluster: Live<Cluster>,
  groups: Live<NodeGroup>[],
): Promise<Map<string, ClusterNode[]>> {
  const prefix = prefixOf(cluster)
  const addresses = groups.flatMap((group) => group.outputs.nodeAddresses)
  const [named, holders] = await Promise.all([
    nova(ctx).list<Named>('/servers', {
      key: 'servers',
      schema: z.object({ id: z.string(), name: z.string() }),
      query: { name: `^${prefix}` },
    }),
    holdersOf(ctx, addresses),
  ])
  const byAddress = (address: string): ClusterNode => {
    // Two clusters may each have a network of their own with the same range.
    const all = holders.filter((holder) => holder.address === address)
    const ours = all.find(({ instanceId }) => named.some(({ id }) => id === instanceId))
    return ours ?? (all.length === 1 ? all[0] : undefined) ?? { address, instanceId: null }
  }
  const { stackId } = cluster.outputs
  const addressless = addresses.length === 0 && stackId && !isUuid(stackId) ? named : []
  return new Map(
    groups.map((group) => [
      group.id,
      [
        ...group.outputs.nodeAddresses.map(byAddress),
        ...addressless
          .filter(({ name }) => groupOf(name.slice(prefix.length), groups) === group)
          .map(({ id }) => ({ address: null, instanceId: id })),
      ],
    ]),
  )
}

/** The ids of the instances that are any cluster's nodes. */
export async function readAllNodes(ctx: Context): Promise<string[]> {
  if (!ctx.connection.has('containerInfra')) return []
  const found = await mapInBatches(await listAll(clusters, ctx), async (cluster) => [
    ...(await readNodes(ctx, cluster, await readGroups(ctx, cluster.id))).values(),
  ])
  return found.flat(2).flatMap(({ instanceId }) => instanceId ?? [])
}

/** The entries of `touches` for the instances of some of a cluster's groups. */
export async function harmToNodes(
  ctx: Context,
  cluster: Live<Cluster>,
  groups: Live<NodeGroup>[],
  only?: string,
) {
  const nodes = [...(await readNodes(ctx, cluster, groups))].filter(([id]) => id === (only ?? id))
  return nodes.flatMap(([, some]) =>
    some.flatMap(({ instanceId }) => touching(kinds.instance, instanceId, true)),
  )
}

/** The Heat stack behind a cluster, if its driver is Heat's. */
export async function readStack(ctx: Context, { outputs }: Live<Cluster>): Promise<Named | null> {
  const stack =
    outputs.stackId && ctx.connection.has('orchestration') && (await findStack(ctx, outputs.stackId))
  return stack ? { id: stack.id, name: stack.name } : null
}
