import { hasCode, path } from '@sextant/openstack'
import { kinds } from '@sextant/resources'
import { z } from 'zod'

import { mapInBatches } from '../../batches.ts'
import { type Context, magnum } from '../../context.ts'
import type { Live } from '../../driver.ts'
import { maybeNumber, maybeText, textList, textMap, time } from '../wire.ts'

export type NodeGroup = typeof kinds.nodeGroup

export const NODE_GROUPS = { min: '1.9' }

/** Of a default group, all but the bounds. */
const CLUSTERS_OWN = kinds.nodeGroup.inputFields
  .map(({ name }) => name)
  .filter((name) => name !== 'minNodeCount' && name !== 'maxNodeCount')

/** All that the list tells: the bounds that it seems to tell are always 0 and null. */
const summarySchema = z.object({
  uuid: z.string(),
  name: z.string(),
  role: z.string(),
  is_default: z.boolean(),
  node_count: z.number(),
  flavor_id: maybeText,
  stack_id: maybeText,
})
export type GroupSummary = z.infer<typeof summarySchema>

const schema = summarySchema.extend({
  cluster_id: z.string(),
  project_id: maybeText,
  status: maybeText,
  status_reason: maybeText,
  min_node_count: maybeNumber,
  max_node_count: maybeNumber,
  image_id: maybeText,
  docker_volume_size: maybeNumber,
  labels: textMap,
  node_addresses: textList,
  created_at: time,
  updated_at: time,
})

/** None for a cluster that has gone, and on a Magnum from before node groups. */
export async function listGroups(ctx: Context, clusterId: string): Promise<GroupSummary[]> {
  try {
    const call = { key: 'nodegroups', schema: summarySchema, version: NODE_GROUPS }
    return await magnum(ctx).list(path`/clusters/${clusterId}/nodegroups`, call)
  } catch (error) {
    if (hasCode(error, 'notFound', 'unsupportedVersion')) return []
    throw error
  }
}

export function defaultGroup(groups: GroupSummary[], role: 'master' | 'worker'): GroupSummary | undefined {
  return groups.find((group) => group.is_default && (group.role === 'master') === (role === 'master'))
}

export async function readGroup(
  ctx: Context,
  clusterId: string,
  id: string,
): Promise<Live<NodeGroup> | undefined> {
  const group = await magnum(ctx).find(path`/clusters/${clusterId}/nodegroups/${id}`, {
    schema,
    version: NODE_GROUPS,
  })
  return (
    group && {
      id: group.uuid,
      importId: `${group.cluster_id}/${group.uuid}`,
      name: group.name,
      status: group.status,
      statusReason: group.status_reason ?? undefined,
      notOwn: group.is_default ? CLUSTERS_OWN : undefined,
      inputs: {
        clusterId: group.cluster_id,
        name: group.name,
        nodeCount: group.node_count,
        minNodeCount: group.min_node_count ?? 0,
        // Magnum takes a maximum of 0 for none.
        maxNodeCount: group.max_node_count || undefined,
        flavorId: group.flavor_id ?? undefined,
        imageId: group.image_id ?? undefined,
        role: group.role,
        dockerVolumeSize: group.docker_volume_size ?? undefined,
        labels: group.labels,
      },
      outputs: {
        isDefault: group.is_default,
        nodeAddresses: group.node_addresses,
        allLabels: group.labels,
        projectId: group.project_id,
        createdAt: group.created_at,
        updatedAt: group.updated_at,
      },
    }
  )
}

export async function readGroups(ctx: Context, clusterId: string): Promise<Live<NodeGroup>[]> {
  const groups = await mapInBatches(await listGroups(ctx, clusterId), ({ uuid }) =>
    readGroup(ctx, clusterId, uuid),
  )
  return groups.filter((group) => group !== undefined)
}
