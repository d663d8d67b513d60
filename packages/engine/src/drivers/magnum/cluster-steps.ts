import { hasCode, path } from '@sextant/openstack'
import { z } from 'zod'

import { magnum } from '../../context.ts'
import { defineStep, newSince } from '../../step.ts'
import { deleteIfThere } from '../wire.ts'
import { clusters, findEvenIfDeleted, requireCluster } from './cluster-read.ts'
import { readAuthority } from './kubeconfig.ts'
import { ownNamed } from './names.ts'
import { defineRequest, deletionChecks, isCreated, pollMs } from './queue.ts'

/** Magnum cannot show a cluster that lacks its node groups, as a half-made or half-deleted one does. */
const orIfHalfThere =
  <T>(value: T) =>
  (error: unknown): T => {
    if (hasCode(error, 'badRequest')) return value
    throw error
  }

export const create = defineStep<{ name: string } & Record<string, unknown>, string[]>('cluster.create', {
  mark: ({ ctx, args }) => ownNamed(clusters, ctx, args.name),
  async call({ ctx, args }) {
    const { data, requestId } = await magnum(ctx).request('POST', '/clusters', {
      body: args,
      schema: z.object({ uuid: z.string() }),
    })
    return { requestId, id: data.uuid }
  },
  look: async ({ ctx, args, mark }) => newSince(mark, await ownNamed(clusters, ctx, args.name)),
  done: async (run) => isCreated(run, await clusters.find(run.ctx, run.id).catch(orIfHalfThere(undefined))),
  pollMs,
})

export const upgrade = defineRequest<{ templateId: string }>('cluster.upgrade', {
  noun: 'upgrade',
  unmet: 'Magnum ended the upgrade, but the cluster still has its old template.',
  call: ({ ctx, id, args }) =>
    magnum(ctx).request('POST', path`/clusters/${id}/actions/upgrade`, {
      // Magnum answers 500 without a batch size.
      body: { cluster_template: args.templateId, max_batch_size: 1 },
      version: { min: '1.8' },
    }),
  async read({ ctx, id, args }) {
    const cluster = await requireCluster(ctx, id)
    return { inPlace: cluster.inputs.clusterTemplateId === args.templateId, watched: [cluster] }
  },
})

export const rotate = defineRequest<{ authority: string }>('cluster.rotateCa', {
  noun: 'rotation',
  unmet: 'Magnum ended the rotation, but the cluster still has its old CA.',
  call: ({ ctx, id }) => magnum(ctx).request('PATCH', path`/certificates/${id}`, { version: { min: '1.5' } }),
  read: async ({ ctx, id, args }) => ({
    inPlace: (await readAuthority(ctx, id)) !== args.authority,
    watched: [await requireCluster(ctx, id)],
  }),
})

export const destroy = defineStep<object, string | null>('cluster.delete', {
  ...deletionChecks(({ ctx, id }) => findEvenIfDeleted(ctx, id).catch(orIfHalfThere('going' as const))),
  call: ({ ctx, id }) => deleteIfThere(magnum(ctx), path`/clusters/${id}`),
})
