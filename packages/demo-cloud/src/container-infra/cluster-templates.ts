import { randomUUID } from 'node:crypto'
import { isDeepStrictEqual } from 'node:util'

import { z } from 'zod'

import type { Tables } from '../cloud.ts'
import { fail } from '../frame/errors.ts'
import { admin, enforce, member, ok, reaches, reader, route, type Call } from '../frame/route.ts'
import { byIdOrName, links, listReply, timestamps } from './common.ts'
import { patched } from './json-patch.ts'
import type { Cluster, ClusterTemplate } from './model.ts'
import {
  checkTemplate,
  checkVolumeSize,
  imageOf,
  templateFields,
  type TemplateFields,
} from './template-fields.ts'

const DISTROS = ['fedora-coreos', 'ubuntu']
const MANDATORY = [
  'coe',
  'image_id',
  'network_driver',
  'external_network_id',
  'server_type',
  'cluster_distro',
  'tls_disabled',
  'public',
  'hidden',
  'registry_enabled',
]

// A patch, unlike a create, takes no numbers in quotes.
const unquoted = z.number('Value should be an integer').nullish()
const patchedFields = z
  .looseObject({ apiserver_port: unquoted, docker_volume_size: unquoted })
  .transform((fields): unknown => fields)
  .pipe(templateFields)

const visibleTemplates = (call: Call) =>
  call.cloud.clusterTemplates.filter((template) => template.public || reaches(call, template.project_id))

export const findTemplate = (call: Call, ident: string): ClusterTemplate =>
  byIdOrName(visibleTemplates(call), 'ClusterTemplate', ident)

export const templateOf = (tables: Tables, { cluster_template_id: id }: Cluster): ClusterTemplate =>
  tables.clusterTemplates.get(id) ?? fail(404, `ClusterTemplate ${id} could not be found.`)

function ownTemplate(call: Call, rule: string): ClusterTemplate {
  const template = findTemplate(call, call.param('id'))
  if (template.project_id !== call.projectId) enforce(call, admin(rule))
  return template
}

function requirePublisher(call: Call): void {
  if (!call.isAdmin) fail(403, 'Not authorized to set public or hidden flag for cluster template.')
}

function requireUnused({ cloud }: Call, id: string): void {
  if (cloud.clusters.find((cluster) => cluster.cluster_template_id === id)) {
    fail(400, `ClusterTemplate ${id} is referenced by one or multiple clusters.`)
  }
}

function view(call: Call, template: ClusterTemplate) {
  const { id, createdAt: _created, updatedAt: _updated, ...fields } = template
  return { uuid: id, ...fields, links: links(call, `clustertemplates/${id}`), ...timestamps(template) }
}

/** No labels are null in the reply to a change, and an empty map in every read after it. */
const readView = (call: Call, template: ClusterTemplate) =>
  view(call, { ...template, labels: template.labels ?? {} })

function list(call: Call) {
  const listed = visibleTemplates(call).filter(
    (template) => !template.hidden || reaches(call, template.project_id),
  )
  return listReply(call, 'clustertemplates', listed, (template) => readView(call, template))
}

function create(call: Call) {
  const { cloud } = call
  const given = call.body(templateFields)
  checkVolumeSize(given, given.docker_volume_size)
  const image = imageOf(call, given)
  const distro = image ? (image.properties.os_distro ?? 'None') : 'Unset'
  if (given.server_type !== 'vm' || !DISTROS.includes(distro)) {
    fail(400, `Cluster type (${given.server_type}, ${distro}, kubernetes) not supported.`)
  }
  checkTemplate(call, given)
  if (given.public || given.hidden) requirePublisher(call)
  const id = randomUUID()
  const template = cloud.clusterTemplates.put({
    ...given,
    id,
    name: given.name ?? `template-${id.slice(0, 8)}`,
    cluster_distro: distro,
    driver: image?.properties.magnum_driver ?? null,
    project_id: call.projectId,
    user_id: call.userId,
    createdAt: call.now,
    updatedAt: null,
  })
  return { status: 201, body: view(call, template) }
}

/** A template in use takes exactly one change, and only of these. */
function allowedInUse(changed: string[], after: TemplateFields): boolean {
  const allowed = ['name', 'hidden', after.public && 'public', after.tags !== null && 'tags']
  return changed.length === 1 && changed.every((field) => allowed.includes(field))
}

function update(call: Call) {
  const template = ownTemplate(call, 'clustertemplate:update')
  const {
    id,
    project_id: _project,
    user_id: _user,
    createdAt: _created,
    updatedAt: _updated,
    ...stored
  } = template
  const before: Record<string, unknown> = { ...stored, labels: stored.labels ?? {} }
  const after = patched(call, before, patchedFields, { mandatory: MANDATORY })
  checkTemplate(call, after)
  if (after.public !== template.public || after.hidden !== template.hidden) requirePublisher(call)
  const changed = Object.entries(after).flatMap(([field, value]) =>
    isDeepStrictEqual(value, before[field]) ? [] : field,
  )
  if (!allowedInUse(changed, after)) requireUnused(call, id)
  return ok(view(call, call.cloud.clusterTemplates.update(id, { ...after, updatedAt: call.now })))
}

export const clusterTemplateRoutes = [
  route('GET /clustertemplates', reader('clustertemplate:get_all'), list),
  route('GET /clustertemplates/detail', reader('clustertemplate:detail'), list),
  route('GET /clustertemplates/:id', reader('clustertemplate:get'), (call) =>
    ok(readView(call, findTemplate(call, call.param('id')))),
  ),
  route('POST /clustertemplates', member('clustertemplate:create'), create),
  route('PATCH /clustertemplates/:id', member('clustertemplate:update'), update),
  route('DELETE /clustertemplates/:id', member('clustertemplate:delete'), (call) => {
    const { id } = ownTemplate(call, 'clustertemplate:delete')
    requireUnused(call, id)
    call.cloud.clusterTemplates.delete(id)
    return { status: 204 }
  }),
]
