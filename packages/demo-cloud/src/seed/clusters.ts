import type { Tables } from '../cloud.ts'
import {
  addDefaultGroups,
  clusterFields,
  draftCluster,
  draftNodeGroup,
} from '../container-infra/cluster-create.ts'
import { finishWork, groupsOf } from '../container-infra/cluster-tasks.ts'
import type { ClusterTemplate, Node, NodeGroup } from '../container-infra/model.ts'
import { templateFields } from '../container-infra/template-fields.ts'
import { stableId } from '../frame/ids.ts'
import { PRODUCTION_DAYS, PRODUCTION_NODES } from './cluster-nodes.ts'
import { idOf, type Seeding } from './names.ts'

const BUILD_MS = 9 * 60_000

function seedTemplate(
  { tables, daysAgo }: Seeding,
  name: string,
  version: string,
  days: number,
  owner = 'admin',
  more: object = {},
): ClusterTemplate {
  const fields = templateFields.parse({
    name,
    coe: 'kubernetes',
    public: owner === 'admin',
    image_id: 'fedora-coreos',
    flavor_id: 'm1.small',
    master_flavor_id: 'm1.small',
    external_network_id: 'public',
    network_driver: 'calico',
    master_lb_enabled: true,
    labels: { kube_tag: version },
    ...more,
  })
  return tables.clusterTemplates.put({
    ...fields,
    id: stableId('cluster-template', name),
    cluster_distro: 'fedora-coreos',
    project_id: idOf.project(owner),
    user_id: idOf.user(owner),
    createdAt: daysAgo(days),
    updatedAt: null,
  })
}

/** A small `instances` option leaves some servers out, and their nodes get made-up addresses. */
function seededNodes(tables: Tables, cluster: string, group: string): Node[] {
  return PRODUCTION_NODES.filter(
    ({ name, nodeGroup }) => name.startsWith(cluster) && nodeGroup === group,
  ).flatMap(({ name }) => {
    const serverId = idOf.server('demo', name)
    const address = tables.ports.get(tables.servers.get(serverId)?.portIds[0])?.fixed_ips[0]?.ip_address
    return address ? [{ address, serverId }] : []
  })
}

type ExtraGroup = Pick<NodeGroup, 'name' | 'node_count'> & Partial<NodeGroup>

function seedCluster(
  { tables, daysAgo }: Seeding,
  template: ClusterTemplate,
  days: number,
  fields: object,
  ...extras: ExtraGroup[]
) {
  const given = clusterFields.parse({
    cluster_template_id: template.id,
    keypair: 'ops',
    merge_labels: true,
    ...fields,
  })
  const identity = {
    id: stableId('cluster', given.name ?? ''),
    project_id: idOf.project('demo'),
    user_id: idOf.user('demo'),
    createdAt: daysAgo(days),
  }
  const cluster = tables.clusters.put(draftCluster(identity, given, template))
  addDefaultGroups(tables, cluster, given, template)
  for (const extra of extras) {
    const stack_id = stableId('stack', cluster.id, extra.name)
    const labels = { ...cluster.labels, ...extra.labels }
    tables.nodeGroups.put(
      draftNodeGroup(tables, cluster, { image_id: template.image_id, stack_id, ...extra, labels }),
    )
  }
  for (const { id, name } of groupsOf(tables, cluster.id)) {
    tables.nodeGroups.update(id, { nodes: seededNodes(tables, cluster.name, name) })
  }
  finishWork(tables, cluster, cluster.createdAt + BUILD_MS)
  return cluster.id
}

function seedProduction(seeding: Seeding): void {
  const shop = {
    fixed_network: 'private',
    fixed_subnet: idOf.subnet('demo', 'private'),
    dns_nameserver: '192.0.2.53',
    volume_driver: 'cinder',
    docker_volume_size: 50,
    docker_storage_driver: 'overlay2',
  }
  const template = (name: string, kube_tag: string, days: number) =>
    seedTemplate(seeding, name, kube_tag, days, 'demo', {
      ...shop,
      labels: { kube_tag, container_runtime: 'containerd', auto_healing_enabled: 'false' },
    })
  const current = template('shop-1.31', 'v1.31.0', 160)
  template('shop-1.32', 'v1.32.3', 12)
  seedCluster(
    seeding,
    current,
    PRODUCTION_DAYS,
    {
      name: 'shop-production',
      master_count: 3,
      node_count: 5,
      master_flavor_id: 'm1.medium',
      flavor_id: 'm1.large',
      labels: { auto_healing_enabled: 'true', monitoring_enabled: 'true' },
    },
    { name: 'high-memory', flavor_id: 'r1.large', node_count: 1, min_node_count: 1, max_node_count: 4 },
    {
      name: 'ingress',
      role: 'ingress',
      flavor_id: 'm1.medium',
      node_count: 1,
      max_node_count: 3,
      labels: { ingress_controller: 'nginx' },
    },
  )
}

function seedUnhealthy(seeding: Seeding, template: ClusterTemplate): void {
  const id = seedCluster(
    seeding,
    template,
    21.6,
    { name: 'analytics', node_count: 2, flavor_id: 'm1.medium' },
    { name: 'batch', flavor_id: 'c1.large', node_count: 1, max_node_count: 8 },
  )
  seeding.tables.clusters.update(id, {
    health_status: 'UNHEALTHY',
    health_status_reason: {
      api: 'ok',
      'analytics-w5hc2ne7dqxa-master-0.Ready': 'True',
      'analytics-w5hc2ne7dqxa-node-0.Ready': 'True',
      'analytics-w5hc2ne7dqxa-node-1.Ready': 'False',
      'analytics-batch-f3ju6yb4tkzo-node-0.Ready': 'True',
    },
  })
}

function seedFailed(seeding: Seeding, template: ClusterTemplate): void {
  const { tables } = seeding
  const id = seedCluster(seeding, template, 0.9, { name: 'gpu-trial', node_count: 2, flavor_id: 'g1.large' })
  const failure = {
    status: 'CREATE_FAILED',
    status_reason:
      'Resource CREATE failed: ResourceInError: resources.kube_minions.resources[0].resources.kube-minion: Went to status ERROR due to "Message: No valid host was found. There are not enough hosts available., Code: 500"',
  } as const
  for (const group of groupsOf(tables, id)) {
    if (group.role !== 'master') tables.nodeGroups.update(group.id, { ...failure, nodes: [] })
  }
  tables.clusters.update(id, {
    ...failure,
    api_address: null,
    coe_version: null,
    health_status: null,
    health_status_reason: {},
  })
}

export function seedClusters(seeding: Seeding): void {
  seedTemplate(seeding, 'kubernetes', 'v1.31.0', 190)
  const next = seedTemplate(seeding, 'k8s-1.32', 'v1.32.3', 45)
  seedProduction(seeding)
  seedUnhealthy(seeding, next)
  seedFailed(seeding, next)
}
