import { setTimeout as delay } from 'node:timers/promises'

import { hasCode, path } from '@sextant/openstack'
import { type Inputs, isObject, kinds } from '@sextant/resources'
import { z } from 'zod'

import { type Context, magnum } from '../../context.ts'
import { listAll, type Live } from '../../driver.ts'
import type { Tracked } from '../../store.ts'
import { flavorDriver } from '../flavor.ts'
import { collection, maybeNumber, maybeText, orGap, textMap, time } from '../wire.ts'

export type Cluster = typeof kinds.cluster

const addresses = z
  .array(z.string())
  .nullish()
  .transform((value) => value ?? [])

export const clusterSchema = z.object({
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
  master_addresses: addresses,
  node_addresses: addresses,
  created_at: time,
  updated_at: time,
})

export const clusters = collection(kinds.cluster, {
  service: magnum,
  path: '/clusters',
  listPath: '/clusters/detail',
  key: 'clusters',
  schema: clusterSchema,
  belongs: (cluster, ctx) =>
    cluster.project_id === ctx.scope.projectId && cluster.status !== 'DELETE_COMPLETE',
  toLive: (cluster) => ({
    id: cluster.uuid,
    name: cluster.name ?? '',
    status: cluster.status,
    statusReason: cluster.status.endsWith('_FAILED') ? (cluster.status_reason ?? undefined) : undefined,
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
    },
    outputs: {
      healthStatus: cluster.health_status,
      coeVersion: cluster.coe_version,
      apiAddress: cluster.api_address,
      totalNodeCount: cluster.node_count,
      masterAddresses: cluster.master_addresses,
      nodeAddresses: cluster.node_addresses,
      allLabels: cluster.labels,
      createdAt: cluster.created_at,
      updatedAt: cluster.updated_at,
    },
  }),
})

/** For a moment near the end of a delete, Magnum answers 400 to any read that includes the cluster. */
async function onceMore<T>(read: () => Promise<T>): Promise<T> {
  try {
    return await read()
  } catch (error) {
    if (!hasCode(error, 'badRequest')) throw error
    await delay(HALF_DELETED_MS)
    return read()
  }
}

export const steadyClusters: typeof clusters = {
  kind: kinds.cluster,
  find: (ctx, id) => onceMore(() => clusters.find(ctx, id)),
  async *list(ctx) {
    yield { items: await onceMore(() => listAll(clusters, ctx)) }
  },
}

const HALF_DELETED_MS = 1500
const NODE_GROUPS = { min: '1.9' }
const groupSchema = z.object({ role: z.string(), is_default: z.boolean(), node_count: z.number() })

/** A cluster's own `node_count` sums every worker group, but the input means the default one alone. */
export async function readNodeCount(ctx: Context, live: Live<Cluster>): Promise<number | undefined> {
  if (!(await magnum(ctx).supports(NODE_GROUPS))) return live.outputs.totalNodeCount ?? undefined
  const groups = await magnum(ctx).list(path`/clusters/${live.id}/nodegroups`, {
    key: 'nodegroups',
    schema: groupSchema,
    version: NODE_GROUPS,
  })
  return groups.find((group) => group.is_default && group.role !== 'master')?.node_count
}

/** The template and upgrades have a hand in the labels too, so once some are tracked only those count. */
export function narrowCluster(live: Live<Cluster>, tracked?: Tracked, wanted?: Inputs): Live<Cluster> {
  if (!isObject(tracked?.resolved.labels)) return live
  const claims = [tracked.resolved.labels, wanted?.labels].filter(isObject)
  const own = Object.entries(live.outputs.allLabels).filter(([key]) =>
    claims.some((claim) => Object.hasOwn(claim, key)),
  )
  return { ...live, inputs: { ...live.inputs, labels: Object.fromEntries(own) } }
}

export async function completeCluster(ctx: Context, live: Live<Cluster>): Promise<Live<Cluster>> {
  const gaps: NonNullable<Live['gaps']> = []
  const [nodeCount, flavors] = await Promise.all([
    orGap(gaps, ['nodeCount'], () => readNodeCount(ctx, live)),
    orGap(gaps, ['flavor', 'masterFlavor'], () => listAll(flavorDriver, ctx)),
  ])
  // Magnum keeps a flavor as it was written: by name or by id.
  const idOf = (flavor?: string) =>
    (flavors?.find(({ id }) => id === flavor) ?? flavors?.find(({ name }) => name === flavor))?.id ?? flavor
  const { flavor, masterFlavor } = live.inputs
  const labels = live.outputs.allLabels
  return {
    ...live,
    inputs: { ...live.inputs, nodeCount, labels, flavor: idOf(flavor), masterFlavor: idOf(masterFlavor) },
    gaps,
  }
}
