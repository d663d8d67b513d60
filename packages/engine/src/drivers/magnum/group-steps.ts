import { path } from '@sextant/openstack'
import { z } from 'zod'

import { type Context, magnum } from '../../context.ts'
import type { Live } from '../../driver.ts'
import { ProblemError } from '../../problem.ts'
import { defineStep, newSince, type StepRun } from '../../step.ts'
import { deleteIfThere } from '../wire.ts'
import { clusters, requireCluster } from './cluster-read.ts'
import { listGroups, NODE_GROUPS, type NodeGroup, readGroup } from './group-read.ts'
import { defineRequest, deletionChecks, isCreated, isWorking, pollMs } from './queue.ts'

interface InCluster {
  clusterId: string
}

/** Magnum takes a count of 0 only from 1.10. */
const versionFor = (count?: number, least = NODE_GROUPS) => (count === 0 ? { min: '1.10' } : least)

/** A cluster that has gone is no reason to wait: its groups have gone too. */
async function isAtRest({ ctx, args }: StepRun<InCluster>): Promise<boolean> {
  const cluster = await clusters.find(ctx, args.clusterId)
  return !cluster || !isWorking(cluster)
}

async function groupsNamed(ctx: Context, clusterId: string, name: string): Promise<string[]> {
  return (await listGroups(ctx, clusterId)).filter((group) => group.name === name).map(({ uuid }) => uuid)
}

async function watch(ctx: Context, clusterId: string, id: string, has: (group: Live<NodeGroup>) => boolean) {
  const group = await readGroup(ctx, clusterId, id)
  if (!group) throw new ProblemError('notFound', 'The node group has been deleted.')
  return { inPlace: has(group), watched: [group, await requireCluster(ctx, clusterId)] }
}

type Creation = InCluster & { fields: { name: string; node_count?: number } & Record<string, unknown> }

export const create = defineStep<Creation, string[]>('nodeGroup.create', {
  ready: isAtRest,
  mark: ({ ctx, args }) => groupsNamed(ctx, args.clusterId, args.fields.name),
  async call({ ctx, args: { clusterId, fields } }) {
    const { data, requestId } = await magnum(ctx).request('POST', path`/clusters/${clusterId}/nodegroups`, {
      body: fields,
      schema: z.object({ uuid: z.string() }),
      version: versionFor(fields.node_count),
    })
    return { requestId, id: data.uuid }
  },
  look: async ({ ctx, args, mark }) =>
    newSince(mark, await groupsNamed(ctx, args.clusterId, args.fields.name)),
  done: async (run) => isCreated(run, await readGroup(run.ctx, run.args.clusterId, run.id)),
  timeoutMs: 60 * 60_000,
  pollMs,
})

/** `groupId` is left out only for the workers of a Magnum from before node groups. */
type Resize = InCluster & { groupId?: string; from: number; count: number; remove?: string[] }

export const resize = defineRequest<Resize>('nodeGroup.resize', {
  noun: 'resize',
  async call({ ctx, args: { clusterId, groupId, from, count, remove } }) {
    // The step may have waited for someone else's resize, such as the autoscaler's.
    const now = groupId ? (await readGroup(ctx, clusterId, groupId))?.inputs.nodeCount : undefined
    if (now !== undefined && now > Math.max(from, count))
      throw new ProblemError(
        'planStale',
        `It has grown to ${now} nodes meanwhile, so more would go than the plan said.`,
      )
    return magnum(ctx).request('POST', path`/clusters/${clusterId}/actions/resize`, {
      body: { node_count: count, nodegroup: groupId, nodes_to_remove: remove },
      version: versionFor(count, { min: '1.7' }),
    })
  },
  async read({ ctx, args: { clusterId, groupId, count } }) {
    if (groupId) return watch(ctx, clusterId, groupId, (group) => group.inputs.nodeCount === count)
    const cluster = await requireCluster(ctx, clusterId)
    return { inPlace: cluster.outputs.totalNodeCount === count, watched: [cluster] }
  },
})

export const bound = defineRequest<InCluster & { min: number; max?: number }>('nodeGroup.bound', {
  noun: 'new bounds',
  call: ({ ctx, id, args: { clusterId, min, max } }) =>
    magnum(ctx).request('PATCH', path`/clusters/${clusterId}/nodegroups/${id}`, {
      body: [
        { op: 'replace', path: '/min_node_count', value: min },
        { op: max ? 'replace' : 'remove', path: '/max_node_count', value: max },
      ],
      version: NODE_GROUPS,
    }),
  read: ({ ctx, id, args: { clusterId, min, max } }) =>
    watch(ctx, clusterId, id, ({ inputs }) => inputs.minNodeCount === min && inputs.maxNodeCount === max),
})

export const destroy = defineStep<InCluster, string | null>('nodeGroup.delete', {
  ...deletionChecks<InCluster>(({ ctx, id, args }) => readGroup(ctx, args.clusterId, id)),
  ready: isAtRest,
  call: ({ ctx, id, args }) =>
    deleteIfThere(magnum(ctx), path`/clusters/${args.clusterId}/nodegroups/${id}`, NODE_GROUPS),
})
