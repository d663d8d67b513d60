import { matches } from '../frame/paging.ts'
import { ok, reader, route, since, type Call } from '../frame/route.ts'
import { groupsOf } from './cluster-tasks.ts'
import { findCluster } from './clusters.ts'
import { byIdOrName, labelDifferences, links, listReply, timestamps } from './common.ts'
import type { Cluster, NodeGroup } from './model.ts'
import { addressesOf } from './nodes.ts'

export const findNodeGroup = (call: Call, cluster: Cluster, ident: string): NodeGroup =>
  byIdOrName(groupsOf(call.cloud, cluster.id), 'Nodegroup', ident)

const summary = (group: NodeGroup) => ({
  uuid: group.id,
  name: group.name,
  flavor_id: group.flavor_id,
  image_id: group.image_id,
  node_count: group.node_count,
  role: group.role,
  min_node_count: 0,
  max_node_count: null,
  is_default: group.is_default,
  stack_id: group.stack_id,
  status: group.status,
  merge_labels: false,
})

export function nodeGroupDetail(call: Call, cluster: Cluster, group: NodeGroup) {
  const {
    id,
    serial,
    nodes: _nodes,
    leaving: _leaving,
    createdAt: _created,
    updatedAt: _updated,
    ...fields
  } = group
  return {
    id: serial,
    ...summary(group),
    ...fields,
    node_addresses: addressesOf(group),
    links: links(call, `clusters/${cluster.id}/nodegroups/${id}`),
    version: null,
    ...labelDifferences(cluster.labels, group.labels),
    ...timestamps(group),
  }
}

export const nodeGroupRoutes = since(
  9,
  route('GET /clusters/:cluster/nodegroups', reader('nodegroup:get_all'), (call) => {
    const cluster = findCluster(call)
    const groups = groupsOf(call.cloud, cluster.id).filter((group) => matches(call.query, 'role', group.role))
    return listReply(call, 'nodegroups', groups, summary, ['role'])
  }),
  route('GET /clusters/:cluster/nodegroups/:group', reader('nodegroup:get'), (call) => {
    const cluster = findCluster(call)
    return ok(nodeGroupDetail(call, cluster, findNodeGroup(call, cluster, call.param('group'))))
  }),
)
