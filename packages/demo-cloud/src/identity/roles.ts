import { fail } from '../frame/errors.ts'
import { matches } from '../frame/paging.ts'
import { admin, ok, route, type Call } from '../frame/route.ts'
import { grant, roleRef } from './access.ts'
import { ROLES } from './model.ts'
import { findProject } from './projects.ts'
import { findUser } from './users.ts'
import { listBody, selfLink } from './views.ts'

const GRANT = '/projects/:project/users/:user/roles/:role'

function grantInPath(call: Call) {
  const roleId = call.param('role')
  const role =
    ROLES.find((name) => roleRef(name).id === roleId) ?? fail(404, `Could not find role: ${roleId}.`)
  return grant(findProject(call, call.param('project')).id, findUser(call, call.param('user')).id, role)
}

export const roleRoutes = [
  route('GET /roles', admin('list_roles'), (call) => {
    const roles = ROLES.filter((name) => matches(call.query, 'name', name))
      .map(roleRef)
      .map((role) => ({
        ...role,
        domain_id: null,
        description: null,
        options: { immutable: true },
        links: selfLink(call, `roles/${role.id}`),
      }))
    return ok(listBody(call, 'roles', roles))
  }),
  route(`PUT ${GRANT}`, admin('create_grant'), (call) => {
    call.cloud.grants.put(grantInPath(call))
    return { status: 204 }
  }),
  route(`DELETE ${GRANT}`, admin('revoke_grant'), (call) => {
    const { id, userId, projectId } = grantInPath(call)
    if (!call.cloud.grants.get(id)) {
      fail(
        404,
        `Could not find role assignment with role: ${call.param('role')}, user or group: ${userId}, project, domain, or system: ${projectId}.`,
      )
    }
    call.cloud.grants.delete(id)
    call.cloud.applicationCredentials.deleteWhere(
      (row) => row.userId === userId && row.projectId === projectId,
    )
    return { status: 204 }
  }),
]
