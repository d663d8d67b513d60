import { z } from 'zod'

import { fail } from '../frame/errors.ts'
import { ok, route } from '../frame/route.ts'
import { policy } from './common.ts'
import { flavorInPath } from './flavors.ts'
import type { Flavor } from './model.ts'

const project = z.strictObject({ tenant: z.string().min(1).max(255) })
const action = z.union([
  z.strictObject({ addTenantAccess: project }),
  z.strictObject({ removeTenantAccess: project }),
])

const accessList = ({ id, projectIds }: Flavor) =>
  ok({ flavor_access: projectIds.map((tenant_id) => ({ flavor_id: id, tenant_id })) })

export const flavorAccessRoutes = [
  route('GET /flavors/:id/os-flavor-access', policy.admin('os-flavor-access'), (call) => {
    const flavor = flavorInPath(call)
    return flavor.isPublic ? fail(404, 'Access list not available for public flavors.') : accessList(flavor)
  }),
  route('POST /flavors/:id/action', policy.admin('os-flavor-access:add_tenant_access'), (call) => {
    const { flavors, projects } = call.cloud
    const given = call.body(action)
    const { id, isPublic, projectIds } = flavorInPath(call)
    if ('removeTenantAccess' in given) {
      const { tenant } = given.removeTenantAccess
      if (!projectIds.includes(tenant))
        fail(404, `Flavor access not found for ${id} / ${tenant} combination.`)
      return accessList(flavors.update(id, { projectIds: projectIds.filter((other) => other !== tenant) }))
    }
    const { tenant } = given.addTenantAccess
    if (!projects.get(tenant)) fail(400, `Project ID ${tenant} is not a valid project.`)
    if (isPublic && call.version >= 7) fail(409, 'Can not add access to a public flavor.')
    if (projectIds.includes(tenant))
      fail(409, `Flavor access already exists for flavor ${id} and project ${tenant} combination.`)
    return accessList(flavors.update(id, { projectIds: [...projectIds, tenant] }))
  }),
]
