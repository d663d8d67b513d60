import { randomUUID } from 'node:crypto'

import { z } from 'zod'

import { fail } from '../frame/errors.ts'
import { admin, enforce, member, ok, reaches, reader, route, type Call } from '../frame/route.ts'
import { visibleImages } from '../image/images.ts'
import {
  byIdOrName,
  checkReferences,
  count,
  flag,
  goesBy,
  labels,
  links,
  listReply,
  text,
  timestamps,
} from './common.ts'
import type { ClusterTemplate } from './model.ts'

const DISTROS = ['fedora-coreos', 'ubuntu']

export const templateFields = z.strictObject({
  name: text,
  coe: z.literal('kubernetes'),
  image_id: z.string().min(1).max(255),
  flavor_id: text,
  master_flavor_id: text,
  dns_nameserver: text,
  keypair_id: text,
  external_network_id: text,
  fixed_network: text,
  fixed_subnet: text,
  network_driver: z.enum(['flannel', 'calico', 'cilium']).default('flannel'),
  apiserver_port: count(1024).nullable().default(null),
  docker_volume_size: count(1).nullable().default(null),
  http_proxy: text,
  https_proxy: text,
  no_proxy: text,
  volume_driver: z.literal('cinder').nullable().default(null),
  registry_enabled: flag.default(false),
  labels: labels.nullable().default(null),
  tls_disabled: flag.default(false),
  public: flag.default(false),
  server_type: z.enum(['vm', 'bm']).default('vm'),
  insecure_registry: text,
  docker_storage_driver: text,
  master_lb_enabled: flag.default(false),
  floating_ip_enabled: flag.default(true),
  hidden: flag.default(false),
  tags: text,
  driver: text,
})

const visibleTemplates = (call: Call) =>
  call.cloud.clusterTemplates.filter((template) => template.public || reaches(call, template.project_id))

export const findTemplate = (call: Call, ident: string): ClusterTemplate =>
  byIdOrName(visibleTemplates(call), 'ClusterTemplate', ident)

function view(call: Call, template: ClusterTemplate) {
  const { id, createdAt: _created, updatedAt: _updated, ...fields } = template
  return { uuid: id, ...fields, links: links(call, `clustertemplates/${id}`), ...timestamps(template) }
}

function list(call: Call) {
  const listed = visibleTemplates(call).filter(
    (template) => !template.hidden || reaches(call, template.project_id),
  )
  return listReply(call, 'clustertemplates', listed, (template) => view(call, template))
}

function create(call: Call) {
  const { cloud } = call
  const given = call.body(templateFields)
  const image =
    visibleImages(call).find(goesBy(given.image_id)) ??
    fail(400, `Image ${given.image_id} could not be found.`)
  const distro = image.properties.os_distro ?? 'None'
  if (given.server_type !== 'vm' || !DISTROS.includes(distro)) {
    fail(400, `Cluster type (${given.server_type}, ${distro}, kubernetes) not supported.`)
  }
  checkReferences(call, given, given.keypair_id)
  const external = given.external_network_id
  if (external && !cloud.networks.filter(goesBy(external)).some((network) => network['router:external'])) {
    fail(400, `Unable to find external network ${external}.`)
  }
  if ((given.public || given.hidden) && !call.isAdmin) {
    fail(403, 'Not authorized to set public or hidden flag for cluster template.')
  }
  const id = randomUUID()
  const template = cloud.clusterTemplates.put({
    ...given,
    id,
    name: given.name ?? `template-${id.slice(0, 8)}`,
    cluster_distro: distro,
    project_id: call.projectId,
    user_id: call.userId,
    createdAt: call.now,
    updatedAt: null,
  })
  return { status: 201, body: view(call, template) }
}

export const clusterTemplateRoutes = [
  route('GET /clustertemplates', reader('clustertemplate:get_all'), list),
  route('GET /clustertemplates/detail', reader('clustertemplate:detail'), list),
  route('GET /clustertemplates/:id', reader('clustertemplate:get'), (call) =>
    ok(view(call, findTemplate(call, call.param('id')))),
  ),
  route('POST /clustertemplates', member('clustertemplate:create'), create),
  route('DELETE /clustertemplates/:id', member('clustertemplate:delete'), (call) => {
    const { id, project_id } = findTemplate(call, call.param('id'))
    if (project_id !== call.projectId) enforce(call, admin('clustertemplate:delete'))
    if (call.cloud.clusters.find((cluster) => cluster.cluster_template_id === id)) {
      fail(400, `ClusterTemplate ${id} is referenced by one or multiple clusters.`)
    }
    call.cloud.clusterTemplates.delete(id)
    return { status: 204 }
  }),
]
