import { z } from 'zod'

import { fail } from '../frame/errors.ts'
import { hexId } from '../frame/ids.ts'
import { matches } from '../frame/paging.ts'
import { admin, anyToken, enforce, ok, route, type Call } from '../frame/route.ts'
import { rolesOn } from './access.ts'
import { DOMAIN, type Project } from './model.ts'
import { sameName } from './sign-in.ts'
import { listBody, selfLink } from './views.ts'

const creation = z.object({
  project: z.object({
    name: z.string().min(1).max(64),
    description: z.string().default(''),
    enabled: z.boolean().default(true),
  }),
})

const view = (call: Call, project: Project) => ({
  ...project,
  domain_id: DOMAIN.id,
  parent_id: DOMAIN.id,
  is_domain: false,
  tags: [],
  options: {},
  links: selfLink(call, `projects/${project.id}`),
})

function list(call: Call, where: (project: Project) => boolean) {
  const projects = call.cloud.projects.filter(where).map((project) => view(call, project))
  return ok(listBody(call, 'projects', projects))
}

export const findProject = (call: Call, id: string): Project =>
  call.cloud.projects.get(id) ?? fail(404, `Could not find project: ${id}.`)

export const projectRoutes = [
  route('GET /auth/projects', anyToken, (call) =>
    list(call, (project) => rolesOn(call.cloud, call.userId, project.id).length > 0),
  ),
  route('GET /projects', admin('list_projects'), (call) =>
    list(call, (project) => matches(call.query, 'name', project.name)),
  ),
  route('GET /projects/:id', anyToken, (call) => {
    if (call.param('id') !== call.projectId) enforce(call, admin('get_project'))
    return ok({ project: view(call, findProject(call, call.param('id'))) })
  }),
  route('POST /projects', admin('create_project'), (call) => {
    const { project } = call.body(creation)
    if (call.cloud.projects.find((other) => sameName(other.name, project.name))) {
      fail(
        409,
        `Conflict occurred attempting to store project - it is not permitted to have two projects with either the same name or same id in the same domain: name is ${project.name}.`,
      )
    }
    return {
      status: 201,
      body: { project: view(call, call.cloud.projects.put({ id: hexId(), ...project })) },
    }
  }),
  route('DELETE /projects/:id', admin('delete_project'), (call) => {
    const { id } = findProject(call, call.param('id'))
    call.cloud.projects.delete(id)
    call.cloud.grants.deleteWhere((grant) => grant.projectId === id)
    call.cloud.applicationCredentials.deleteWhere((credential) => credential.projectId === id)
    return { status: 204 }
  }),
]
