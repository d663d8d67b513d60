import { type ClusterOverview, kinds } from '@sextant/resources'

import type { Context } from '../../context.ts'
import { listAll, type Live } from '../../driver.ts'
import { missing } from '../../tracking.ts'
import { flavorDriver } from '../flavor.ts'
import { orGap } from '../wire.ts'
import { clusters } from './cluster-read.ts'
import { type NodeGroup, readGroups } from './group-read.ts'
import { meantBy } from './names.ts'
import { readNodes, readStack } from './nodes.ts'

type Group = ClusterOverview['groups'][number]

const rankOf = ({ inputs, outputs }: Live<NodeGroup>) =>
  inputs.role === 'master' ? 0 : outputs.isDefault ? 1 : 2

function totalOf(groups: Group[]): ClusterOverview['capacity'] {
  if (groups.length === 0 || groups.some((group) => !group.capacity)) return null
  const sum = (key: 'vcpus' | 'ram') =>
    groups.reduce((total, group) => total + (group.capacity?.[key] ?? 0), 0)
  return { vcpus: sum('vcpus'), ram: sum('ram') }
}

export async function readClusterOverview(ctx: Context, id: string): Promise<ClusterOverview> {
  const cluster = await clusters.find(ctx, id)
  if (!cluster) throw missing(kinds.cluster, id)
  const lives = await readGroups(ctx, id)
  const gaps: NonNullable<Live['gaps']> = []
  const [flavors = [], nodes, stack = null] = await Promise.all([
    orGap(gaps, [], () => listAll(flavorDriver, ctx)),
    orGap(gaps, [], () => readNodes(ctx, cluster, lives)),
    orGap(gaps, [], () => readStack(ctx, cluster)),
  ])
  const groups = lives
    .toSorted((a, b) => rankOf(a) - rankOf(b) || a.name.localeCompare(b.name))
    .map(({ inputs, outputs, importId: _importId, ...identity }): Group => {
      const { nodeCount = 0, minNodeCount = 0, maxNodeCount = null, role = 'worker' } = inputs
      const flavor = meantBy(flavors, inputs.flavorId)
      const { vcpus, ram } = flavor?.inputs ?? {}
      return {
        ...identity,
        role,
        isDefault: outputs.isDefault === true,
        nodeCount,
        minNodeCount,
        maxNodeCount,
        flavorId: flavor?.id ?? inputs.flavorId ?? null,
        capacity: vcpus && ram ? { vcpus: vcpus * nodeCount, ram: ram * nodeCount } : null,
        nodes:
          nodes?.get(identity.id) ?? outputs.nodeAddresses.map((address) => ({ address, instanceId: null })),
      }
    })
  return {
    groups,
    capacity: totalOf(groups.filter(({ role }) => role !== 'master')),
    stack,
    gaps: [...new Set(gaps.map(({ reason }) => reason))],
  }
}
