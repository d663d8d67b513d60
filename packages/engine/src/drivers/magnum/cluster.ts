import { kinds } from '@sextant/resources'

import type { Driver } from '../../driver.ts'
import { planCreate } from './cluster-create.ts'
import { type Cluster, clusters, completeCluster } from './cluster-read.ts'
import { destroy, rotate } from './cluster-steps.ts'
import { planUpdate } from './cluster-update.ts'
import { listGroups } from './group-read.ts'
import { readAuthority, requireTls } from './kubeconfig.ts'
import { explainFixedLabels, narrowLabels } from './labels.ts'
import { countOf, planUsage } from './sizing.ts'

export const clusterDriver: Driver<Cluster> = {
  ...clusters,
  complete: completeCluster,
  narrow: narrowLabels,
  pollMs: { busy: 5000, idle: 20_000 },
  manage: {
    create: planCreate,
    update: planUpdate,
    replacesOnRequest: true,
    async succeed({ ctx, live, present, wanted, changed }) {
      const others = (await listGroups(ctx, live.id)).filter((group) => !group.is_default)
      // A subnet cannot follow the cluster into another network, and an etcd discovery URL serves once.
      const resets = [
        ...(changed.has('fixedNetwork') && !changed.has('fixedSubnet') ? ['fixedSubnet'] : []),
        ...(changed.has('discoveryUrl') ? [] : ['discoveryUrl']),
      ]
      return {
        inputs: Object.fromEntries(resets.map((name) => [name, undefined])),
        resets,
        losses: others.map(
          (group) => `The node group ${group.name}: the new cluster starts with the default ones only.`,
        ),
        warnings:
          changed.has('labels') || changed.has('mergeLabels')
            ? explainFixedLabels('cluster', present, wanted)
            : [],
      }
    },
    async remove({ ctx, live }) {
      const groups = await listGroups(ctx, live.id)
      const { usage } = await planUsage(
        ctx,
        ...groups.map((group) => ({ count: -group.node_count, flavor: group.flavor_id })),
      )
      const forgets = groups.map((group) => ({ kind: kinds.nodeGroup.name, id: group.uuid }))
      const masters = countOf(live.inputs.masterCount ?? 1, 'control plane')
      return {
        steps: [destroy(`Delete cluster ${live.name}`, {}, { removes: true, forgets })],
        losses: [
          `The cluster ${live.name}, with its ${masters} and ${countOf(live.outputs.totalNodeCount ?? 0, 'worker')}.`,
          'Every workload in it, and everything stored on its nodes or in etcd.',
        ],
        downtime: true,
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
