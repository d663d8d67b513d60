import { z } from 'zod'

import { fail } from '../frame/errors.ts'
import { member, route, since, type Call } from '../frame/route.ts'
import { refuseEvenMasters, refuseZeroNodes } from './cluster-create.ts'
import { beginGroupWork, CHANGEABLE, drops, SETTLED } from './cluster-tasks.ts'
import { findTemplate, templateOf } from './cluster-templates.ts'
import { findCluster } from './clusters.ts'
import { count, nodeCount, text } from './common.ts'
import { findNodeGroup } from './node-groups.ts'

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
  const { node_count, nodegroup, nodes_to_remove } = call.body(resizing)
  refuseZeroNodes(call, node_count)
  const group = findNodeGroup(call, cluster, nodegroup ?? 'default-worker')
  if (group.role === 'master') {
    refuseEvenMasters(node_count)
  } else if (node_count < group.min_node_count || node_count > (group.max_node_count || Infinity)) {
    fail(
      400,
      `Resizing ${group.name} outside the allowed range: min_node_count = ${group.min_node_count}, max_node_count = ${group.max_node_count ?? 'None'}`,
    )
  }
  // Magnum checks the state only after it has answered, so a request at the wrong time vanishes.
  if (CHANGEABLE.includes(cluster.status) && !drops(cluster, group)) {
    beginGroupWork(call, cluster, { ...group, node_count, leaving: nodes_to_remove ?? [] }, 'UPDATE')
  }
  return { status: 202, body: { uuid: cluster.id } }
}

function upgrade(call: Call) {
  const cluster = findCluster(call)
  const given = call.body(upgrading)
  const template = findTemplate(call, given.cluster_template)
  const group = findNodeGroup(call, cluster, given.nodegroup ?? 'default-worker')
  if (!group.is_default && template.id !== cluster.cluster_template_id) {
    fail(
      409,
      `Cluster Template is not valid for upgrade: Nodegroup ${group.name} can be upgraded only to match cluster's template (${templateOf(call.cloud, cluster).name}).`,
    )
  }
  // A bug of Magnum's that every client has to know about.
  if (given.max_batch_size === undefined) fail(500, 'Cannot convert Unset to primitive')
  if (!SETTLED.includes(cluster.status)) {
    fail(400, `Upgrading a cluster when status is "${cluster.status}" is not supported.`)
  }
  const upgraded = {
    ...cluster,
    cluster_template_id: template.id,
    labels: { ...cluster.labels, ...template.labels },
  }
  beginGroupWork(call, cluster.labels.demo_drop === 'upgrade' ? cluster : upgraded, group, 'UPDATE')
  return { status: 202, body: { uuid: cluster.id } }
}

export const clusterActionRoutes = [
  ...since(7, route('POST /clusters/:cluster/actions/resize', member('cluster:resize'), resize)),
  ...since(8, route('POST /clusters/:cluster/actions/upgrade', member('cluster:upgrade'), upgrade)),
]
