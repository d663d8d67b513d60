/** Plans a new size for one group of nodes, whether the cluster or a node group owns it. */
import { describeStatus, kinds } from '@sextant/resources'

import { type Draft, type Live, type Planning, touching } from '../../driver.ts'
import { invalid } from '../../problem.ts'
import type { Cluster } from './cluster-read.ts'
import { type NodeGroup, readGroups } from './group-read.ts'
import { resize } from './group-steps.ts'
import { readNodes } from './nodes.ts'
import { countOf, planUsage } from './sizing.ts'

interface Scaling {
  cluster: Live<Cluster>
  /** Left out on a Magnum from before node groups. */
  group?: Live<NodeGroup>
  /** The input that holds the count. */
  input: 'nodeCount' | 'masterCount'
  from: number
  to: number
  nodesToRemove?: string[]
}

/** Magnum would accept the request, and then drop it. */
export function requireChangeable({ name, status }: Live, path: string): void {
  if (!status || !/^(CREATE_FAILED|DELETE_.*)$/.test(status)) return
  const { label } = describeStatus(status)
  throw invalid({ path, message: `Magnum cannot change ${name} while its status is “${label}”.` })
}

async function chosenNodes(
  { ctx, find }: Planning,
  { cluster, group, input, from, to, nodesToRemove }: Scaling,
) {
  const ids = [...new Set(nodesToRemove)]
  if (ids.length === 0) return []
  if (ids.length > from - to) {
    throw invalid({
      path: input,
      message: `You chose ${countOf(ids.length)} to remove, so enter ${from - ids.length} or less.`,
    })
  }
  const nodes = (await readNodes(ctx, cluster, await readGroups(ctx, cluster.id))).get(group?.id ?? '') ?? []
  const stranger = ids.find((id) => !nodes.some(({ instanceId }) => instanceId === id))
  if (stranger)
    throw invalid({
      path: input,
      message: `The instance ${stranger} is not a node of ${(group ?? cluster).name}.`,
    })
  return Promise.all(ids.map(async (id) => ({ id, name: (await find(kinds.instance, id))?.name ?? id })))
}

export async function planScale(planning: Planning, scaling: Scaling): Promise<Draft> {
  const { cluster, group, input, from, to } = scaling
  const chosen = await chosenNodes(planning, scaling)
  const ofCluster = !group || group.outputs.isDefault
  const [name, role] = ofCluster
    ? [cluster.name, input === 'masterCount' ? 'control plane' : 'worker']
    : [group.name]
  const rest = from - to - chosen.length
  const remove = chosen.length > 0 ? chosen.map(({ id }) => id) : undefined
  const { usage, warnings } = await planUsage(planning.ctx, {
    count: to - from,
    flavor: group?.inputs.flavorId ?? cluster.inputs.flavor,
  })
  return {
    steps: [
      resize(
        `Scale ${name} to ${countOf(to, role)}`,
        { clusterId: cluster.id, groupId: group?.id, count: to, remove },
        { settles: [input] },
      ),
    ],
    losses: [
      ...chosen.map((node) => `The node ${node.name}, with whatever is stored there.`),
      ...(rest > 0
        ? [`${countOf(rest, role)} of ${name} that Magnum picks, with whatever is stored there.`]
        : []),
    ],
    warnings: [
      ...warnings,
      ...(remove ? ['Magnum’s Helm driver ignores which nodes were chosen, and picks its own.'] : []),
    ],
    usage,
    touches: chosen.flatMap(({ id }) => touching(kinds.instance, id, true)),
  }
}
