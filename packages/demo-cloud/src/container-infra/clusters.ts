import { member, ok, reaches, reader, route, type Call } from '../frame/route.ts'
import { beginWork, groupsOf } from './cluster-tasks.ts'
import { byIdOrName, labelDifferences, links, listReply, timestamps } from './common.ts'
import type { Cluster } from './model.ts'
import { addressesOf } from './nodes.ts'

const visibleClusters = (call: Call) =>
  call.cloud.clusters.filter((cluster) => reaches(call, cluster.project_id))

export const findCluster = (call: Call, ident = call.param('cluster'), missing = 404): Cluster =>
  byIdOrName(visibleClusters(call), 'Cluster', ident, missing)

function nodes(call: Call, cluster: Cluster, masters: boolean) {
  const groups = groupsOf(call.cloud, cluster.id).filter((group) => (group.role === 'master') === masters)
  return {
    count: groups.reduce((sum, group) => sum + group.node_count, 0),
    addresses: groups.flatMap(addressesOf),
  }
}

const summary = (call: Call, cluster: Cluster) => ({
  uuid: cluster.id,
  name: cluster.name,
  cluster_template_id: cluster.cluster_template_id,
  keypair: cluster.keypair,
  node_count: nodes(call, cluster, false).count,
  master_count: nodes(call, cluster, true).count,
  docker_volume_size: cluster.docker_volume_size,
  labels: cluster.labels,
  master_flavor_id: cluster.master_flavor_id,
  flavor_id: cluster.flavor_id,
  create_timeout: cluster.create_timeout,
  links: links(call, `clusters/${cluster.id}`),
  stack_id: cluster.stack_id,
  status: cluster.status,
  health_status: cluster.health_status,
  merge_labels: false,
})

function detail(call: Call, cluster: Cluster) {
  const {
    id: _id,
    authority: _authority,
    doom: _doom,
    createdAt: _created,
    updatedAt: _updated,
    ...fields
  } = cluster
  const template = call.cloud.clusterTemplates.get(cluster.cluster_template_id)
  return {
    ...summary(call, cluster),
    ...fields,
    container_version: null,
    node_addresses: nodes(call, cluster, false).addresses,
    master_addresses: nodes(call, cluster, true).addresses,
    ...labelDifferences(template?.labels ?? null, cluster.labels),
    ...timestamps(cluster),
  }
}

function faults(call: Call, cluster: Cluster) {
  if (!cluster.status.endsWith('_FAILED')) return undefined
  const failed = groupsOf(call.cloud, cluster.id).filter((group) => group.status.endsWith('_FAILED'))
  return Object.fromEntries(failed.map((group) => [group.name, group.status_reason]))
}

const list = (view: (call: Call, cluster: Cluster) => unknown) => (call: Call) =>
  listReply(call, 'clusters', visibleClusters(call), (cluster) => view(call, cluster))

export const clusterRoutes = [
  route('GET /clusters', reader('cluster:get_all'), list(summary)),
  route('GET /clusters/detail', reader('cluster:detail'), list(detail)),
  route('GET /clusters/:cluster', reader('cluster:get'), (call) => {
    const cluster = findCluster(call)
    return ok({ ...detail(call, cluster), faults: faults(call, cluster) })
  }),
  route('DELETE /clusters/:cluster', member('cluster:delete'), (call) => {
    const cluster = findCluster(call)
    if (cluster.status !== 'DELETE_IN_PROGRESS') beginWork(call, cluster, 'DELETE')
    return { status: 204 }
  }),
]
