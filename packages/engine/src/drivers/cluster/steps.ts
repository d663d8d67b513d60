/** Magnum queues what it accepts and may still drop it, so a step is done only when the wanted value shows. */
import { hasCode, path, type VersionRange } from '@sextant/openstack'
import { z } from 'zod'

import { type Context, magnum, userOf } from '../../context.ts'
import type { Live } from '../../driver.ts'
import { ProblemError } from '../../problem.ts'
import { defineStep, newSince, type StepRun } from '../../step.ts'
import { deleteIfThere } from '../wire.ts'
import { type Cluster, clusters, clusterSchema, readNodeCount } from './read.ts'

const pollMs = 10_000

/** How long a request may sit in Magnum's queue before its silence counts as a refusal. */
const QUEUE_MS = 2 * 60_000

const isWorking = (cluster: Live<Cluster>) => cluster.status?.endsWith('_IN_PROGRESS') === true

function failureOf(cluster: Live<Cluster>, what: string): ProblemError {
  return new ProblemError('cloudError', `${what}: ${cluster.statusReason ?? 'Magnum gives no reason.'}`)
}

async function requireCluster({ ctx, id }: StepRun<unknown>): Promise<Live<Cluster>> {
  const cluster = await clusters.find(ctx, id)
  if (!cluster) throw new ProblemError('notFound', 'The cluster has been deleted.')
  return cluster
}

async function ownClustersNamed(ctx: Context, name: string): Promise<string[]> {
  const all = await magnum(ctx).list('/clusters/detail', { key: 'clusters', schema: clusterSchema })
  return all
    .filter(
      (each) =>
        each.name === name && each.user_id === userOf(ctx).id && each.project_id === ctx.scope.projectId,
    )
    .map((each) => each.uuid)
}

export const create = defineStep<{ name: string } & Record<string, unknown>, string[]>('cluster.create', {
  mark: ({ ctx, args }) => ownClustersNamed(ctx, args.name),
  async call({ ctx, args }) {
    const { data, requestId } = await magnum(ctx).request('POST', '/clusters', {
      body: args,
      schema: z.object({ uuid: z.string() }),
    })
    return { requestId, id: data.uuid }
  },
  look: async ({ ctx, args, mark }) => newSince(mark, await ownClustersNamed(ctx, args.name)),
  async done(run) {
    let cluster
    try {
      cluster = await requireCluster(run)
    } catch (error) {
      // A new cluster answers 404 for a moment, and on Zed 400.
      if (run.waitedMs < QUEUE_MS && (error instanceof ProblemError || hasCode(error, 'badRequest')))
        return false
      throw error
    }
    if (cluster.status?.endsWith('_FAILED')) throw failureOf(cluster, 'The cluster could not be created')
    return !isWorking(cluster)
  },
  timeoutMs: 60 * 60_000,
  pollMs,
})

interface Request {
  action: 'resize' | 'upgrade'
  body: Record<string, unknown>
  version: VersionRange
  /** The input that shows when the request has taken effect, and its value. */
  input: 'nodeCount' | 'masterCount' | 'clusterTemplateId'
  value: string | number
}

async function hasValue({ ctx, args }: StepRun<Request>, cluster: Live<Cluster>): Promise<boolean> {
  return (
    (args.input === 'nodeCount' ? await readNodeCount(ctx, cluster) : cluster.inputs[args.input]) ===
    args.value
  )
}

export const request = defineStep<Request, string | null>('cluster.request', {
  ready: async (run) => !isWorking(await requireCluster(run)),
  mark: async (run) => (await requireCluster(run)).outputs.updatedAt,
  call: ({ ctx, id, args: { action, body, version } }) =>
    magnum(ctx).request('POST', path`/clusters/${id}/actions/${action}`, { body, version }),
  async look(run) {
    const cluster = await requireCluster(run)
    return isWorking(cluster) || (await hasValue(run, cluster)) ? 'arrived' : 'absent'
  },
  async done(run) {
    // The value is read first: Magnum stores it before the work is done, so only a later status can vouch for it.
    const inPlace = await hasValue(run, await requireCluster(run))
    const cluster = await requireCluster(run)
    if (isWorking(cluster)) return false
    const moved = cluster.outputs.updatedAt !== run.mark
    if (cluster.status?.endsWith('_FAILED') && (moved || inPlace))
      throw failureOf(cluster, 'The cluster could not be updated')
    if (inPlace || run.waitedMs < QUEUE_MS || (await hasValue(run, cluster))) return inPlace
    throw new ProblemError('cloudError', `Magnum accepted the ${run.args.action} but did not carry it out.`)
  },
  pollMs,
})

/** Magnum removes a cluster's node groups just before the cluster, and meanwhile answers 400 to a read. */
function findWhileDeleting(ctx: Context, id: string): Promise<Live<Cluster> | 'going' | undefined> {
  return clusters.find(ctx, id).then(
    (cluster) => (cluster?.status === 'DELETE_IN_PROGRESS' ? 'going' : cluster),
    (error: unknown) => {
      if (hasCode(error, 'badRequest')) return 'going'
      throw error
    },
  )
}

export const destroy = defineStep<object, string | null>('cluster.delete', {
  mark: async ({ ctx, id }) => (await clusters.find(ctx, id))?.outputs.updatedAt ?? null,
  call: ({ ctx, id }) => deleteIfThere(magnum(ctx), path`/clusters/${id}`),
  async look({ ctx, id }) {
    const cluster = await findWhileDeleting(ctx, id)
    return !cluster || cluster === 'going' ? 'arrived' : 'absent'
  },
  async done({ ctx, id, mark, waitedMs }) {
    const cluster = await findWhileDeleting(ctx, id)
    if (!cluster || cluster === 'going') return !cluster
    if (cluster.status === 'DELETE_FAILED' && cluster.outputs.updatedAt !== mark)
      throw failureOf(cluster, 'The cluster could not be deleted')
    if (waitedMs < QUEUE_MS) return false
    throw new ProblemError('cloudError', 'Magnum accepted the deletion but did not carry it out.')
  },
  pollMs,
})
