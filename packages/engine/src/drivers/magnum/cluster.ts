import { type Field, type Inputs, kinds } from '@sextant/resources'

import type { Driver, Succession, Updating } from '../../driver.ts'
import { planCreate } from './cluster-create.ts'
import { type Cluster, clusters, completeCluster } from './cluster-read.ts'
import { destroy, rotate } from './cluster-steps.ts'
import { planUpdate } from './cluster-update.ts'
import { readGroups } from './group-read.ts'
import { readAuthority, requireTls } from './kubeconfig.ts'
import { type Family, narrowLabels, succeedLabels } from './labels.ts'
import { withIds } from './names.ts'
import { harmToNodes } from './nodes.ts'
import { countOf, planUsage } from './sizing.ts'

async function succeed(update: Updating<Cluster, Family>): Promise<Succession<Cluster>> {
  const { ctx, live, present, wanted, changed, tracked, find } = update
  const old = changed.has('clusterTemplateId')
    ? await find(kinds.clusterTemplate, present.clusterTemplateId)
    : undefined
  const parent: Inputs | undefined = old && (await withIds(ctx, kinds.clusterTemplate, old)).inputs
  const followsTemplate = ({ name, inherits }: Field) =>
    parent &&
    inherits &&
    name !== 'labels' &&
    (present as Inputs)[name] === parent[inherits.field] &&
    !(tracked?.madeHere && name in tracked.resolved)
  const resets = [
    ...kinds.cluster.inputFields.filter(followsTemplate).map(({ name }) => name),
    // A subnet cannot follow the cluster into another network, and an etcd discovery URL serves once.
    ...(changed.has('fixedNetwork') ? ['fixedSubnet'] : []),
    'discoveryUrl',
  ].filter((name) => !(changed as Set<string>).has(name))
  const { labels, warnings } = succeedLabels('cluster', live, present, wanted)
  const losses = (await readGroups(ctx, live.id)).flatMap(({ name, inputs, outputs }) => {
    if (!outputs.isDefault)
      return `The node group ${name}: the new cluster starts with the default ones only.`
    return inputs.minNodeCount || inputs.maxNodeCount ? `The minimum and maximum of ${name}.` : []
  })
  return {
    inputs: { ...Object.fromEntries(resets.map((name) => [name, undefined])), labels },
    resets,
    losses,
    warnings,
  }
}

export const clusterDriver: Driver<Cluster, Family> = {
  ...clusters,
  complete: completeCluster,
  narrow: narrowLabels,
  pollMs: 4000,
  manage: {
    create: planCreate,
    update: planUpdate,
    replacesOnRequest: true,
    succeed,
    async remove({ ctx, live }) {
      const groups = await readGroups(ctx, live.id)
      const { usage } = await planUsage(
        ctx,
        ...groups.map(({ inputs }) => ({ count: -(inputs.nodeCount ?? 0), flavor: inputs.flavorId })),
      )
      const forgets = groups.map((group) => ({ kind: kinds.nodeGroup.name, id: group.id }))
      const masters = countOf(live.inputs.masterCount ?? 1, 'control plane')
      return {
        steps: [destroy(`Delete cluster ${live.name}`, {}, { removes: true, forgets })],
        losses: [
          `The cluster ${live.name}, with its ${masters} and ${countOf(live.outputs.totalNodeCount ?? 0, 'worker')}.`,
          'Every workload in it, and everything stored on its nodes or in etcd.',
        ],
        downtime: true,
        touches: await harmToNodes(ctx, live, groups),
        // A cluster that failed to build may hold few of its nodes, or none.
        usage: live.status === 'CREATE_FAILED' ? undefined : usage,
      }
    },
  },
  actions: {
    async rotateCa(live, _args, ctx) {
      await requireTls(ctx, live)
      const authority = await readAuthority(ctx, live.id)
      return { steps: [rotate(`Rotate the CA of ${live.name}`, { authority })], downtime: true }
    },
  },
}
