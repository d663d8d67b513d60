import { kinds } from '@sextant/resources'

import { mapInBatches } from '../../batches.ts'
import {
  type Creating,
  type Draft,
  type Driver,
  joinDrafts,
  listAll,
  type Live,
  touching,
  type Updating,
} from '../../driver.ts'
import { invalid, ProblemError } from '../../problem.ts'
import { isUuid } from '../wire.ts'
import { type Bounds, boundsMeanwhile } from './bounds.ts'
import { distroOf } from './checks.ts'
import { clusters, requireCluster } from './cluster-read.ts'
import { listGroups, type NodeGroup, readGroup, readGroups } from './group-read.ts'
import { bound, create, destroy } from './group-steps.ts'
import { type Family, labelsOnWire, narrowLabels, succeedLabels, warnOfDisplaced } from './labels.ts'
import { withIds } from './names.ts'
import { harmToNodes } from './nodes.ts'
import { planScale, requireChangeable } from './scale.ts'
import { countOf, planUsage } from './sizing.ts'

const clusterOf = (live: Live<NodeGroup>) => live.inputs.clusterId ?? ''

async function planCreate({ ctx, inputs, find, afterwards, replaces }: Creating<NodeGroup>): Promise<Draft> {
  const { clusterId, name, nodeCount = 1 } = inputs
  const [cluster] = await Promise.all([
    find(kinds.cluster, clusterId),
    distroOf(find, inputs.imageId, 'imageId'),
  ])
  if (/^default-(master|worker)$/.test(name))
    throw invalid({ path: 'name', message: `Every cluster already has a node group named ${name}.` })
  if (cluster) {
    requireChangeable(cluster, 'clusterId')
    const taken = (await listGroups(ctx, cluster.id)).some(
      (each) => each.name === name && each.uuid !== replaces?.id,
    )
    if (taken)
      throw invalid({ path: 'name', message: `${cluster.name} already has a node group named ${name}.` })
  }
  const parent = cluster?.inputs ?? (await afterwards(kinds.cluster, clusterId))
  const { usage, warnings } = await planUsage(ctx, {
    count: nodeCount,
    flavor: inputs.flavorId ?? parent?.flavor,
  })
  const fields = {
    name,
    node_count: nodeCount,
    min_node_count: inputs.minNodeCount ?? 0,
    max_node_count: inputs.maxNodeCount,
    flavor_id: inputs.flavorId,
    image_id: inputs.imageId,
    role: inputs.role,
    docker_volume_size: inputs.dockerVolumeSize,
    ...labelsOnWire(inputs),
  }
  return {
    steps: [create(`Create node group ${name}`, { clusterId, fields })],
    warnings: [...warnings, ...warnOfDisplaced(cluster?.outputs.allLabels, 'cluster', inputs)],
    usage,
    touches: touching(kinds.cluster, clusterId),
  }
}

async function planUpdate(update: Updating<NodeGroup, Family>): Promise<Draft> {
  const { ctx, live, present, wanted, changed, options } = update
  const cluster = await requireCluster(ctx, clusterOf(live))
  for (const input of changed) for (const each of [cluster, live]) requireChangeable(each, input)
  if (live.outputs.isDefault && changed.has('nodeCount')) {
    const input = present.role === 'master' ? 'masterCount' : 'nodeCount'
    throw invalid({
      path: 'nodeCount',
      message: `The size of ${live.name} belongs to the cluster. Scale ${cluster.name} instead, through its ${input}.`,
    })
  }

  const [from, to] = [present.nodeCount ?? 1, wanted.nodeCount ?? 1]
  const old = { min: present.minNodeCount ?? 0, max: present.maxNodeCount }
  const next = { min: wanted.minNodeCount ?? 0, max: wanted.maxNodeCount }
  const meanwhile = boundsMeanwhile(old, next, from, to)
  const move = (before: Bounds, { min, max }: Bounds): Draft | false =>
    (before.min !== min || before.max !== max) && {
      steps: [
        bound(
          `Allow ${live.name} ${max ? `${min} to ${max}` : `${min} or more`} nodes`,
          { clusterId: cluster.id, min, max },
          { settles: min === next.min && max === next.max ? ['minNodeCount', 'maxNodeCount'] : [] },
        ),
      ],
    }
  return joinDrafts(
    move(old, meanwhile),
    from !== to &&
      (await planScale(update, { cluster, group: live, input: 'nodeCount', from, to, ...options })),
    move(meanwhile, next),
    { steps: [], touches: touching(kinds.cluster, cluster.id, to < from) },
  )
}

export const nodeGroupDriver: Driver<NodeGroup, Family> = {
  kind: kinds.nodeGroup,
  async *list(ctx) {
    yield {
      items: (await mapInBatches(await listAll(clusters, ctx), ({ id }) => readGroups(ctx, id))).flat(),
    }
  },
  /** Magnum reads a group only through its cluster, and the id does not tell which that is. */
  async find(ctx, id) {
    if (!isUuid(id)) return undefined
    const found = await mapInBatches(await listAll(clusters, ctx), (cluster) =>
      readGroup(ctx, cluster.id, id),
    )
    return found.find((group) => group?.id === id)
  },
  async complete(ctx, live) {
    const [whole, cluster] = await Promise.all([
      withIds(ctx, kinds.nodeGroup, live),
      clusters.find(ctx, clusterOf(live)),
    ])
    return { ...whole, facts: { parentLabels: cluster?.outputs.allLabels ?? {} } }
  },
  narrow: narrowLabels,
  pollMs: 4000,
  fromImportId: (importId) => importId.split('/')[1],
  standalone: (_ctx, all) => all.filter(({ outputs }) => !outputs.isDefault),
  manage: {
    create: planCreate,
    update: planUpdate,
    succeed({ live, present, wanted, changed, tracked }) {
      const fixed = [...changed].find((name) => live.notOwn?.includes(name))
      if (fixed)
        throw invalid({
          path: fixed,
          message: `Only the bounds of ${live.name} can change. The rest is the cluster’s.`,
        })
      const { labels, warnings } = succeedLabels('node group', live, present, wanted)
      // An image that was never asked for is the template's, which an upgrade may have moved on.
      const follows = tracked?.madeHere && !changed.has('imageId') && !tracked.resolved.imageId
      return {
        inputs: { labels, ...(follows && { imageId: undefined }) },
        deleteFirst: !changed.has('name') && !changed.has('clusterId'),
        warnings,
      }
    },
    async remove({ ctx, live, afterwards }) {
      if (live.outputs.isDefault)
        throw new ProblemError('conflict', `${live.name} is part of its cluster, and goes only with that.`)
      const { nodeCount = 0, flavorId } = live.inputs
      const { usage } = await planUsage(ctx, { count: -nodeCount, flavor: flavorId })
      const cluster = await requireCluster(ctx, clusterOf(live))
      const isCounted =
        live.status !== 'CREATE_FAILED' && (await afterwards(kinds.cluster, cluster.id)) !== null
      return {
        steps: [destroy(`Delete node group ${live.name}`, { clusterId: clusterOf(live) }, { removes: true })],
        losses: [`The node group ${live.name}, with its ${countOf(nodeCount)} and whatever is stored there.`],
        downtime: nodeCount > 0,
        usage: isCounted ? usage : undefined,
        touches: [
          ...touching(kinds.cluster, cluster.id, nodeCount > 0),
          ...(await harmToNodes(ctx, cluster, await readGroups(ctx, cluster.id), live.id)),
        ],
      }
    },
  },
}
