import { randomUUID } from 'node:crypto'

import { z } from 'zod'

import { fail } from '../frame/errors.ts'
import { member, route, since, type Call } from '../frame/route.ts'
import { draftNodeGroup } from './cluster-create.ts'
import { beginGroupWork, CHANGEABLE, drops, groupsOf } from './cluster-tasks.ts'
import { templateOf } from './cluster-templates.ts'
import { findCluster } from './clusters.ts'
import { count, flag, labels, nodeCount, text } from './common.ts'
import { patched } from './json-patch.ts'
import type { NodeGroup } from './model.ts'
import { findNodeGroup, nodeGroupDetail } from './node-groups.ts'

const FIXED = [
  'name',
  'cluster_id',
  'docker_volume_size',
  'labels',
  'flavor_id',
  'image_id',
  'node_addresses',
  'node_count',
  'role',
  'is_default',
  'stack_id',
  'status',
  'status_reason',
  'version',
]
/** Magnum answers a create before the group is stored, so these have no value yet. */
const UNKNOWN_AT_FIRST = new Set([
  'id',
  'is_default',
  'node_addresses',
  'stack_id',
  'status',
  'status_reason',
  'version',
  'created_at',
  'updated_at',
])

const bounds = z.strictObject({
  min_node_count: count(0).default(0),
  max_node_count: count(0).nullable().default(null),
})
const groupFields = bounds.extend({
  name: z.string().min(1).max(255),
  node_count: nodeCount(0).default(1),
  role: z.string().min(1).max(255).default('worker'),
  flavor_id: text,
  image_id: text,
  docker_volume_size: count(1).nullable().default(null),
  labels: labels.nullish(),
  merge_labels: flag.default(false),
})

function checkBounds(group: NodeGroup): void {
  type Count = 'min_node_count' | 'node_count' | 'max_node_count'
  const ordered = (blamed: Count, low: Count, high: Count) => {
    if (Number(group[low]) <= Number(group[high])) return
    fail(
      409,
      `${blamed} for ${group.name} is invalid (${low} (${group[low]}) should be less or equal to ${high} (${group[high]})).`,
    )
  }
  // To Magnum, a maximum of 0 is no maximum.
  if (group.max_node_count) {
    ordered('max_node_count', 'min_node_count', 'max_node_count')
    ordered('max_node_count', 'node_count', 'max_node_count')
  }
  ordered('min_node_count', 'min_node_count', 'node_count')
}

function create(call: Call) {
  const { cloud } = call
  const { merge_labels, ...given } = call.body(groupFields)
  const cluster = findCluster(call)
  if (!cluster.api_address) fail(409, 'Cluster API address is not available yet')
  if (groupsOf(cloud, cluster.id).some(({ name }) => name === given.name)) {
    fail(409, `A node group with name ${given.name} already exists in the cluster ${cluster.name}.`)
  }
  // Neither the flavor nor the image is looked up.
  const group = draftNodeGroup(cloud, cluster, {
    ...given,
    id: randomUUID(),
    stack_id: randomUUID(),
    flavor_id: given.flavor_id ?? cluster.flavor_id,
    image_id: given.image_id ?? templateOf(cloud, cluster).image_id,
    labels: given.labels && !merge_labels ? given.labels : { ...cluster.labels, ...given.labels },
    createdAt: call.now,
  })
  checkBounds(group)
  if (group.role === 'master') fail(400, 'Creating master nodegroups is currently not supported.')
  if (!drops(cluster, group)) beginGroupWork(call, cluster, group, 'CREATE')
  const known = Object.entries(nodeGroupDetail(call, cluster, group)).filter(
    ([key]) => !UNKNOWN_AT_FIRST.has(key) && (key !== 'docker_volume_size' || group.docker_volume_size),
  )
  return { status: 202, body: Object.fromEntries(known) }
}

function update(call: Call) {
  const cluster = findCluster(call)
  const before = findNodeGroup(call, cluster, call.param('group'))
  const { min_node_count, max_node_count } = before
  const group = {
    ...before,
    ...patched(call, { min_node_count, max_node_count }, bounds, { internal: FIXED }),
  }
  checkBounds(group)
  // The reply shows the new bounds even when the group's state makes Magnum discard them afterwards.
  if (CHANGEABLE.includes(group.status) && !drops(cluster, group))
    beginGroupWork(call, cluster, group, 'UPDATE')
  return { status: 202, body: nodeGroupDetail(call, cluster, group) }
}

function remove(call: Call) {
  const cluster = findCluster(call)
  const group = findNodeGroup(call, cluster, call.param('group'))
  if (group.is_default) fail(400, 'Deleting a default nodegroup is not supported.')
  if (!drops(cluster, group)) beginGroupWork(call, cluster, group, 'DELETE')
  return { status: 204 }
}

export const nodeGroupChangeRoutes = since(
  9,
  route('POST /clusters/:cluster/nodegroups', member('nodegroup:create'), create),
  route('PATCH /clusters/:cluster/nodegroups/:group', member('nodegroup:update'), update),
  route('DELETE /clusters/:cluster/nodegroups/:group', member('nodegroup:delete'), remove),
)
