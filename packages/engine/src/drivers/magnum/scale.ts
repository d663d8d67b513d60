/** Plans a new size for one group of nodes, whether the cluster or a node group owns it. */
import { describeStatus, kinds } from '@sextant/resources'

import { type Draft, type Live, type Planning, touching } from '../../driver.ts'
import { invalid } from '../../problem.ts'
import { isUuid } from '../wire.ts'
import type { Cluster } from './cluster-read.ts'
import { type NodeGroup, readGroups } from './group-read.ts'
import { resize } from './group-steps.ts'
import { harmToNodes } from './nodes.ts'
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

async function chosenNodes({ find }: Planning, scaling: Scaling, nodes: string[]) {
  const { cluster, group, input, from, to } = scaling
  const ids = [...new Set(scaling.nodesToRemove)]
  const stranger = ids.find((id) => !nodes.includes(id))
  if (stranger)
    throw invalid({
      path: input,
      message: `The instance ${stranger} is not a node of ${(group ?? cluster).name}.`,
    })
  if (ids.length > Math.max(from - to, 0))
    throw invalid({
      path: input,
      message: `You chose ${countOf(ids.length)} to remove, so enter ${from - ids.length} or less.`,
    })
  return Promise.all(ids.map(async (id) => ({ id, name: (await find(kinds.instance, id))?.name ?? id })))
}

export async function planScale(planning: Planning, scaling: Scaling): Promise<Draft> {
  const { cluster, group, input, from, to } = scaling
  const { ctx } = planning
  const atRisk =
    group && (to < from || scaling.nodesToRemove)
      ? await harmToNodes(ctx, cluster, await readGroups(ctx, cluster.id), group.id)
      : []
  const chosen = await chosenNodes(
    planning,
    scaling,
    atRisk.map(({ id }) => id),
  )
  const ofCluster = !group || group.outputs.isDefault
  const [name, role] = ofCluster
    ? [cluster.name, input === 'masterCount' ? 'control plane' : 'worker']
    : [group.name]
  const rest = from - to - chosen.length
  const remove = chosen.length > 0 ? chosen.map(({ id }) => id) : undefined
  const { usage, warnings } = await planUsage(ctx, {
    count: to - from,
    flavor: group?.inputs.flavorId ?? cluster.inputs.flavor,
  })
  return {
    steps: [
      resize(
        `Scale ${name} to ${countOf(to, role)}`,
        { clusterId: cluster.id, groupId: group?.id, from, count: to, remove },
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
      ...(remove && !isUuid(cluster.outputs.stackId ?? '')
        ? [
            'If this cloud builds clusters with Magnum’s Helm driver, that ignores your choice and picks other nodes.',
          ]
        : []),
    ],
    usage,
    verb: 'scale',
    touches: [
      ...touching(kinds.nodeGroup, ofCluster ? group?.id : undefined, to < from),
      ...atRisk.filter(({ id }) => rest > 0 || remove?.includes(id)),
    ],
  }
}
