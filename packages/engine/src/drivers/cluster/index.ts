import { describeStatus, isEmpty, kinds } from '@sextant/resources'

import type { Creating, Draft, Driver, Updating } from '../../driver.ts'
import { invalid } from '../../problem.ts'
import { type Cluster, completeCluster, narrowCluster, steadyClusters } from './read.ts'
import { create, destroy, request } from './steps.ts'

function nodes(count: number, role: string): string {
  return `${count} ${role} node${count === 1 ? '' : 's'}`
}

async function planCreate({ ctx, inputs, find }: Creating<Cluster>): Promise<Draft> {
  const template = await find(kinds.clusterTemplate, inputs.clusterTemplateId)
  if (
    (inputs.masterCount ?? 1) > 1 &&
    (inputs.masterLbEnabled ?? template?.outputs.masterLbEnabled) === false
  ) {
    throw invalid({
      path: 'masterCount',
      message: 'More than one control plane node needs a load balancer for the API.',
    })
  }
  const labels = isEmpty(inputs.labels) ? undefined : inputs.labels
  const displaced =
    labels && !inputs.mergeLabels
      ? Object.keys(template?.outputs.labels ?? {}).filter((key) => !Object.hasOwn(labels, key))
      : []
  const body = {
    name: inputs.name,
    cluster_template_id: inputs.clusterTemplateId,
    node_count: inputs.nodeCount,
    master_count: inputs.masterCount,
    keypair: inputs.keypair,
    flavor_id: inputs.flavor,
    master_flavor_id: inputs.masterFlavor,
    docker_volume_size: inputs.dockerVolumeSize,
    master_lb_enabled: inputs.masterLbEnabled,
    floating_ip_enabled: inputs.floatingIpEnabled,
    labels,
    merge_labels: labels && inputs.mergeLabels ? true : undefined,
  }
  const warnings = []
  if (displaced.length > 0)
    warnings.push(`Your labels displace the template’s, so the cluster will lack ${displaced.join(', ')}.`)
  if (ctx.connection.token.methods.includes('application_credential')) {
    warnings.push(
      'You signed in with an application credential, and Keystone may refuse it the trust that a cluster needs.',
    )
  }
  return { steps: [create(`Create cluster ${inputs.name}`, body)], warnings }
}

async function planUpdate({
  live,
  present,
  wanted,
  changed,
  find,
}: Updating<Cluster, unknown>): Promise<Draft> {
  const draft = { steps: [], losses: [], warnings: [] } as Required<
    Pick<Draft, 'steps' | 'losses' | 'warnings'>
  >
  const [first] = changed
  if (first && /^(CREATE_FAILED|DELETE_.*)$/.test(live.status ?? '')) {
    throw invalid({
      path: first,
      message: `Magnum cannot change a cluster whose status is “${describeStatus(live.status ?? '').label}”.`,
    })
  }
  for (const [input, role, nodegroup] of [
    ['masterCount', 'control plane', 'default-master'],
    ['nodeCount', 'worker', undefined],
  ] as const) {
    if (!changed.has(input)) continue
    const [from, to] = [present[input] ?? 1, wanted[input] ?? 1]
    const args = {
      action: 'resize',
      body: { node_count: to, nodegroup },
      version: { min: to === 0 ? '1.10' : '1.7' },
      input,
      value: to,
    } as const
    draft.steps.push(request(`Scale ${live.name} to ${nodes(to, role)}`, args, { settles: [input] }))
    if (to < from)
      draft.losses.push(`${nodes(from - to, role)} of ${live.name}, with whatever is stored there.`)
  }
  const value = wanted.clusterTemplateId
  if (value && changed.has('clusterTemplateId')) {
    const template = await find(kinds.clusterTemplate, value)
    // Magnum answers 500 without a batch size.
    const body = { cluster_template: value, max_batch_size: 1 }
    const args = {
      action: 'upgrade',
      body,
      version: { min: '1.8' },
      input: 'clusterTemplateId',
      value,
    } as const
    draft.steps.push(
      request(`Upgrade ${live.name} to ${template?.name ?? 'the new template'}`, args, {
        settles: ['clusterTemplateId'],
      }),
    )
    draft.warnings.push('An upgrade replaces the nodes one at a time, so every pod is restarted.')
  }
  return { ...draft, downtime: changed.has('clusterTemplateId') }
}

export const clusterDriver: Driver<Cluster> = {
  ...steadyClusters,
  complete: completeCluster,
  narrow: narrowCluster,
  pollMs: { busy: 10_000, idle: 20_000 },
  manage: {
    create: planCreate,
    update: planUpdate,
    succeed({ live }) {
      const others = (live.outputs.totalNodeCount ?? 0) - (live.inputs.nodeCount ?? 0)
      return {
        losses:
          others > 0
            ? [
                `Its further node groups, with ${nodes(others, 'worker')}: the new cluster has only the default ones.`,
              ]
            : [],
      }
    },
    remove: async ({ live }) => ({
      steps: [destroy(`Delete cluster ${live.name}`, {}, { removes: true })],
      losses: [
        `The cluster ${live.name}, with its ${nodes(live.inputs.masterCount ?? 1, 'control plane')} and ${nodes(live.outputs.totalNodeCount ?? 0, 'worker')}.`,
        'Every workload in it, and everything stored on its nodes or in etcd.',
      ],
      downtime: true,
    }),
  },
}
