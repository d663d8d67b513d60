import {
  addDefaultGroups,
  addNodeGroup,
  clusterFields,
  draftCluster,
} from '../container-infra/cluster-create.ts'
import { finishWork } from '../container-infra/cluster-tasks.ts'
import { templateFields } from '../container-infra/cluster-templates.ts'
import type { ClusterTemplate, NodeGroup } from '../container-infra/model.ts'
import { stableId } from '../frame/ids.ts'
import { idOf, type Seeding } from './names.ts'

const BUILD_MS = 9 * 60_000

function seedTemplate(
  { tables, daysAgo }: Seeding,
  name: string,
  version: string,
  days: number,
): ClusterTemplate {
  const fields = templateFields.parse({
    name,
    coe: 'kubernetes',
    public: true,
    image_id: 'fedora-coreos',
    flavor_id: 'm1.small',
    master_flavor_id: 'm1.small',
    external_network_id: 'public',
    network_driver: 'calico',
    master_lb_enabled: true,
    labels: { kube_tag: version },
  })
  return tables.clusterTemplates.put({
    ...fields,
    id: stableId('cluster-template', name),
    cluster_distro: 'fedora-coreos',
    project_id: idOf.project('admin'),
    user_id: idOf.user('admin'),
    createdAt: daysAgo(days),
    updatedAt: null,
  })
}

type ExtraGroup = Pick<NodeGroup, 'name' | 'node_count'> & Partial<NodeGroup>

function seedCluster(
  { tables, daysAgo }: Seeding,
  template: ClusterTemplate,
  days: number,
  fields: object,
  extra: ExtraGroup,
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
  addNodeGroup(tables, cluster, { image_id: template.image_id, ...extra })
  finishWork(tables, cluster, cluster.createdAt + BUILD_MS)
}

export function seedClusters(seeding: Seeding): void {
  const current = seedTemplate(seeding, 'kubernetes', 'v1.31.0', 190)
  const next = seedTemplate(seeding, 'k8s-1.32', 'v1.32.3', 45)
  seedCluster(
    seeding,
    current,
    152.3,
    {
      name: 'shop-production',
      master_count: 3,
      node_count: 5,
      master_flavor_id: 'm1.medium',
      flavor_id: 'm1.large',
      labels: { auto_healing_enabled: 'true' },
    },
    { name: 'high-memory', flavor_id: 'r1.large', node_count: 2, min_node_count: 1, max_node_count: 4 },
  )
  seedCluster(
    seeding,
    next,
    21.6,
    { name: 'analytics', node_count: 2, flavor_id: 'm1.medium' },
    { name: 'batch', flavor_id: 'c1.large', node_count: 1, max_node_count: 8 },
  )
}
