import { setTimeout as delay } from 'node:timers/promises'

import { hasCode } from '@sextant/openstack'
import { kinds } from '@sextant/resources'
import { z } from 'zod'

import { type Context, magnum } from '../../context.ts'
import { listAll, type Live } from '../../driver.ts'
import { ProblemError } from '../../problem.ts'
import { collection, maybeNumber, maybeText, orGap, textList, textMap, time } from '../wire.ts'
import { defaultGroup, listGroups } from './group-read.ts'
import type { Family } from './labels.ts'
import { withIds } from './names.ts'
import { templates } from './template-read.ts'

export type Cluster = typeof kinds.cluster

const HALF_THERE_MS = 1500

const schema = z.object({
  uuid: z.string(),
  name: maybeText,
  project_id: z.string(),
  user_id: maybeText,
  status: z.string(),
  status_reason: maybeText,
  health_status: maybeText,
  cluster_template_id: z.string(),
  keypair: maybeText,
  node_count: maybeNumber,
  master_count: maybeNumber,
  flavor_id: maybeText,
  master_flavor_id: maybeText,
  docker_volume_size: maybeNumber,
  master_lb_enabled: z.boolean().nullish(),
  floating_ip_enabled: z.boolean().nullish(),
  labels: textMap,
  api_address: maybeText,
  coe_version: maybeText,
  container_version: maybeText,
  master_addresses: textList,
  node_addresses: textList,
  fixed_network: maybeText,
  fixed_subnet: maybeText,
  discovery_url: maybeText,
  create_timeout: maybeNumber,
  stack_id: maybeText,
  health_status_reason: textMap,
  faults: textMap,
  created_at: time,
  updated_at: time,
})

const raw = collection(kinds.cluster, {
  service: magnum,
  path: '/clusters',
  listPath: '/clusters/detail',
  key: 'clusters',
  schema,
  belongs: (cluster, ctx) => cluster.project_id === ctx.scope.projectId,
  toLive: (cluster) => ({
    id: cluster.uuid,
    name: cluster.name ?? '',
    status: cluster.status,
    statusReason: cluster.status_reason ?? undefined,
    inputs: {
      name: cluster.name ?? undefined,
      clusterTemplateId: cluster.cluster_template_id,
      masterCount: cluster.master_count ?? undefined,
      keypair: cluster.keypair ?? undefined,
      flavor: cluster.flavor_id ?? undefined,
      masterFlavor: cluster.master_flavor_id ?? undefined,
      dockerVolumeSize: cluster.docker_volume_size ?? undefined,
      masterLbEnabled: cluster.master_lb_enabled ?? undefined,
      floatingIpEnabled: cluster.floating_ip_enabled ?? undefined,
      fixedNetwork: cluster.fixed_network ?? undefined,
      fixedSubnet: cluster.fixed_subnet ?? undefined,
      discoveryUrl: cluster.discovery_url ?? undefined,
      createTimeout: cluster.create_timeout || undefined,
    },
    outputs: {
      healthStatus: cluster.health_status,
      healthStatusReason: cluster.health_status_reason,
      faults: cluster.faults,
      coeVersion: cluster.coe_version,
      containerVersion: cluster.container_version,
      apiAddress: cluster.api_address,
      totalNodeCount: cluster.node_count,
      masterAddresses: cluster.master_addresses,
      nodeAddresses: cluster.node_addresses,
      allLabels: cluster.labels,
      stackId: cluster.stack_id,
      projectId: cluster.project_id,
      userId: cluster.user_id,
      createdAt: cluster.created_at,
      updatedAt: cluster.updated_at,
    },
  }),
})

/** While it makes or removes a cluster's node groups, Magnum answers 400 to any read that includes it. */
async function onceMore<T>(read: () => Promise<T>): Promise<T> {
  try {
    return await read()
  } catch (error) {
    if (!hasCode(error, 'badRequest')) throw error
    await delay(HALF_THERE_MS)
    return read()
  }
}

/** Magnum keeps a deleted cluster, and so its hold on its template, until it has removed its certificates. */
export const findEvenIfDeleted = raw.find

const exists = (cluster?: Live<Cluster>) => cluster?.status !== 'DELETE_COMPLETE'

export const clusters: typeof raw = {
  kind: kinds.cluster,
  find: async (ctx, id) => [await onceMore(() => raw.find(ctx, id))].find(exists),
  async *list(ctx) {
    yield { items: (await onceMore(() => listAll(raw, ctx))).filter(exists) }
  },
}

export async function requireCluster(ctx: Context, id: string): Promise<Live<Cluster>> {
  const cluster = await clusters.find(ctx, id)
  if (!cluster) throw new ProblemError('notFound', 'The cluster has been deleted.')
  return cluster
}

export async function completeCluster(ctx: Context, live: Live<Cluster>): Promise<Live<Cluster, Family>> {
  const gaps: NonNullable<Live['gaps']> = []
  const [groups, template, { inputs, gaps: more = [] }] = await Promise.all([
    orGap(gaps, ['nodeCount'], () => listGroups(ctx, live.id)),
    orGap(gaps, ['labels'], () => templates.find(ctx, live.inputs.clusterTemplateId ?? '')),
    withIds(ctx, kinds.cluster, live),
  ])
  // A cluster's own count sums every worker group, but the input means the default one alone.
  const nodeCount =
    groups && (defaultGroup(groups, 'worker')?.node_count ?? live.outputs.totalNodeCount ?? undefined)
  return {
    ...live,
    inputs: { ...inputs, nodeCount, labels: live.outputs.allLabels },
    gaps: [...gaps, ...more],
    facts: { parentLabels: template?.inputs.labels ?? {} },
  }
}
