import { randomUUID } from 'node:crypto'

import { z } from 'zod'

import type { Tables } from '../cloud.ts'
import { fail } from '../frame/errors.ts'
import { stableId } from '../frame/ids.ts'
import { member, route, type Call } from '../frame/route.ts'
import { beginWork } from './cluster-tasks.ts'
import { findTemplate } from './cluster-templates.ts'
import { checkReferences, count, flag, labels, nodeCount, text } from './common.ts'
import type { Cluster, ClusterTemplate, NodeGroup } from './model.ts'
import { checkVolumeSize } from './template-fields.ts'

const MAX_CLUSTERS = 500

export const clusterFields = z.strictObject({
  name: z
    .string()
    .max(242)
    .regex(/^[a-zA-Z][a-zA-Z0-9_.-]*$/, 'Value should match the pattern ^[a-zA-Z][a-zA-Z0-9_.-]*$')
    .optional(),
  cluster_template_id: z.string().min(1),
  keypair: text,
  node_count: nodeCount(0).default(1),
  master_count: nodeCount(1).default(1),
  docker_volume_size: count(1).nullish(),
  labels: labels.nullish(),
  merge_labels: flag.default(false),
  flavor_id: text,
  master_flavor_id: text,
  create_timeout: count(0).default(60),
  discovery_url: text,
  fixed_network: text,
  fixed_subnet: text,
  floating_ip_enabled: flag.nullish(),
  master_lb_enabled: flag.nullish(),
})
type Given = z.output<typeof clusterFields>

/** What the request leaves out comes from the template. */
export function draftCluster(
  identity: Pick<Cluster, 'id' | 'project_id' | 'user_id' | 'createdAt'>,
  given: Given,
  template: ClusterTemplate,
): Cluster {
  const own = given.labels ?? {}
  const inherits = given.merge_labels || Object.keys(own).length === 0
  return {
    ...identity,
    name: given.name ?? `cluster-${identity.id.slice(0, 8)}`,
    cluster_template_id: template.id,
    keypair: given.keypair ?? template.keypair_id,
    docker_volume_size: given.docker_volume_size ?? template.docker_volume_size,
    labels: inherits ? { ...template.labels, ...own } : own,
    flavor_id: given.flavor_id ?? template.flavor_id,
    master_flavor_id: given.master_flavor_id ?? template.master_flavor_id,
    create_timeout: given.create_timeout,
    discovery_url: given.discovery_url,
    fixed_network: given.fixed_network ?? template.fixed_network,
    fixed_subnet: given.fixed_subnet ?? template.fixed_subnet,
    floating_ip_enabled: given.floating_ip_enabled ?? template.floating_ip_enabled,
    master_lb_enabled: given.master_lb_enabled ?? template.master_lb_enabled,
    stack_id: stableId('stack', identity.id),
    status: 'CREATE_IN_PROGRESS',
    status_reason: null,
    health_status: null,
    health_status_reason: {},
    api_address: null,
    coe_version: null,
    updatedAt: null,
  }
}

type GroupFields = Pick<NodeGroup, 'name' | 'image_id' | 'node_count'> & Partial<NodeGroup>

export function draftNodeGroup(tables: Tables, cluster: Cluster, fields: GroupFields): NodeGroup {
  return {
    id: stableId('node-group', cluster.id, fields.name),
    serial: Math.max(0, ...tables.nodeGroups.all().map((group) => group.serial)) + 1,
    cluster_id: cluster.id,
    project_id: cluster.project_id,
    role: 'worker',
    is_default: false,
    flavor_id: cluster.flavor_id,
    docker_volume_size: cluster.docker_volume_size,
    labels: cluster.labels,
    min_node_count: 0,
    max_node_count: null,
    stack_id: cluster.stack_id,
    nodes: [],
    status: 'CREATE_IN_PROGRESS',
    status_reason: null,
    createdAt: cluster.createdAt,
    updatedAt: null,
    ...fields,
  }
}

export function addDefaultGroups(
  tables: Tables,
  cluster: Cluster,
  given: Given,
  { image_id }: ClusterTemplate,
): void {
  const master = {
    name: 'default-master',
    role: 'master',
    flavor_id: cluster.master_flavor_id,
    node_count: given.master_count,
  }
  for (const fields of [master, { name: 'default-worker', node_count: given.node_count }]) {
    tables.nodeGroups.put(draftNodeGroup(tables, cluster, { ...fields, image_id, is_default: true }))
  }
}

export function refuseZeroNodes(call: Call, nodes: number): void {
  if (nodes === 0 && call.version < 10) {
    fail(400, 'Resizing a nodegroup to zero is not supported in the provided microversion.')
  }
}

export function refuseEvenMasters(masters: number): void {
  if (masters % 2 === 0) {
    fail(400, `master nodegroup size of ${masters} is invalid, size cannot be an even number.`)
  }
}

function create(call: Call) {
  const { cloud } = call
  const given = call.body(clusterFields)
  const template = findTemplate(call, given.cluster_template_id)
  // Here, unlike in a GET, a name finds only the project's own templates.
  if (template.id !== given.cluster_template_id && template.project_id !== call.projectId) {
    fail(404, `ClusterTemplate ${given.cluster_template_id} could not be found.`)
  }
  refuseZeroNodes(call, given.node_count)
  if (cloud.clusters.filter((cluster) => cluster.project_id === call.projectId).length >= MAX_CLUSTERS) {
    fail(
      403,
      `You have reached the maximum clusters per project, ${MAX_CLUSTERS}. You may delete a cluster to make room for a new one.`,
    )
  }

  const id = randomUUID()
  const cluster = draftCluster(
    { id, project_id: call.projectId, user_id: call.userId, createdAt: call.now },
    given,
    template,
  )
  checkVolumeSize(template, cluster.docker_volume_size)
  checkReferences(call, cluster, cluster.keypair)
  if (given.master_count > 1 && !cluster.master_lb_enabled) {
    fail(400, 'master_count must be 1 when master_lb_enabled is False')
  }
  refuseEvenMasters(given.master_count)

  // Magnum needs a trust, which Keystone will not give to an application credential.
  const doom = call.token.credentialId && `Failed to create trustee or trust for Cluster: ${id}`
  addDefaultGroups(cloud, cluster, given, template)
  beginWork(call, { ...cluster, doom }, 'CREATE')
  return { status: 202, body: { uuid: id } }
}

export const clusterCreateRoutes = [route('POST /clusters', member('cluster:create'), create)]
