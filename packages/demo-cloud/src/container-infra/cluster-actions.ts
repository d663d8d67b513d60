import { z } from 'zod'

import { fail } from '../frame/errors.ts'
import { member, route, since, type Call } from '../frame/route.ts'
import { refuseZeroNodes } from './cluster-create.ts'
import { beginWork } from './cluster-tasks.ts'
import { findTemplate } from './cluster-templates.ts'
import { findCluster } from './clusters.ts'
import { count, nodeCount, text } from './common.ts'
import type { Status } from './model.ts'
import { findNodeGroup } from './node-groups.ts'

const SETTLED: Status[] = ['CREATE_COMPLETE', 'UPDATE_COMPLETE']
const RESIZABLE: Status[] = [...SETTLED, 'UPDATE_IN_PROGRESS', 'UPDATE_FAILED']

const resizing = z.strictObject({
  node_count: nodeCount(0),
  nodegroup: text,
  nodes_to_remove: z.array(z.string()).nullish(),
})
const upgrading = z.strictObject({
  cluster_template: z.string().min(1),
  max_batch_size: count(1).optional(),
  nodegroup: text,
})

function resize(call: Call) {
  const cluster = findCluster(call)
  const { node_count, nodegroup } = call.body(resizing)
  refuseZeroNodes(call, node_count)
  const group = findNodeGroup(call, cluster, nodegroup ?? 'default-worker')
  if (group.role === 'master') fail(400, 'Resizing the master nodegroup is not supported by this driver.')
  if (node_count < group.min_node_count || node_count > (group.max_node_count ?? Infinity)) {
    fail(
      400,
      `Resizing ${group.name} outside the allowed range: min_node_count = ${group.min_node_count}, max_node_count = ${group.max_node_count ?? 'None'}`,
    )
  }
  // Magnum checks the state only after it has answered, so a request at the wrong time vanishes.
  if (RESIZABLE.includes(cluster.status)) {
    call.cloud.nodeGroups.update(group.id, { node_count, status: 'UPDATE_IN_PROGRESS', updatedAt: call.now })
    beginWork(call, cluster, 'UPDATE')
  }
  return { status: 202, body: { uuid: cluster.id } }
}

function upgrade(call: Call) {
  const cluster = findCluster(call)
  const given = call.body(upgrading)
  const template = findTemplate(call, given.cluster_template)
  findNodeGroup(call, cluster, given.nodegroup ?? 'default-worker')
  // A bug of Magnum's that every client has to know about.
  if (given.max_batch_size === undefined) fail(500, 'Cannot convert Unset to primitive')
  if (!SETTLED.includes(cluster.status)) {
    fail(400, `Upgrading a cluster when status is "${cluster.status}" is not supported.`)
  }
  const labels = { ...cluster.labels, ...template.labels }
  beginWork(call, { ...cluster, cluster_template_id: template.id, labels }, 'UPDATE')
  return { status: 202, body: { uuid: cluster.id } }
}

export const clusterActionRoutes = [
  ...since(7, route('POST /clusters/:cluster/actions/resize', member('cluster:resize'), resize)),
  ...since(8, route('POST /clusters/:cluster/actions/upgrade', member('cluster:upgrade'), upgrade)),
]
