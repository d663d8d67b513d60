import { z } from 'zod'

import type { Tables } from '../cloud.ts'
import { fail } from '../frame/errors.ts'
import { admin, anyToken, enforce, ok, route, type Call } from '../frame/route.ts'
import type { Table } from '../frame/table.ts'
import type { Owned } from './model.ts'

const QUOTAS: Record<string, { initial: number; table?: (tables: Tables) => Table<Owned> }> = {
  network: { initial: 500, table: (tables) => tables.networks },
  subnet: { initial: 500, table: (tables) => tables.subnets },
  subnetpool: { initial: -1 },
  port: { initial: 60_000, table: (tables) => tables.ports },
  router: { initial: 100, table: (tables) => tables.routers },
  floatingip: { initial: 200, table: (tables) => tables.floatingIps },
  rbac_policy: { initial: 10 },
  security_group: { initial: 500, table: (tables) => tables.securityGroups },
  security_group_rule: { initial: 5000, table: (tables) => tables.securityGroupRules },
}

const limitOf = (tables: Tables, projectId: string, name: string): number =>
  tables.networkQuotas.get(projectId)?.limits[name] ?? QUOTAS[name]?.initial ?? -1

const usedOf = (tables: Tables, projectId: string, name: string): number =>
  QUOTAS[name]?.table?.(tables).filter((row) => row.project_id === projectId).length ?? 0

export function checkQuota(tables: Tables, projectId: string, name: string, more = 1): void {
  const limit = limitOf(tables, projectId, name)
  if (limit !== -1 && usedOf(tables, projectId, name) + more > limit) {
    fail(409, `Quota exceeded for resources: ['${name}'].`, 'OverQuota')
  }
}

const byName = <T>(value: (name: string) => T) =>
  Object.fromEntries(Object.keys(QUOTAS).map((name) => [name, value(name)]))

const show = (value: (tables: Tables, projectId: string, name: string) => unknown) => (call: Call) => {
  const id = call.param('project')
  if (id !== call.projectId) enforce(call, admin('get_quota'))
  return ok({ quota: byName((name) => value(call.cloud, id, name)) })
}

const limit = z.coerce
  .number()
  .int()
  .min(-1)
  .max(2 ** 31 - 1)
const edit = z.object({
  quota: z.strictObject({ ...byName(() => limit.optional()), force: z.boolean().optional() }),
})

function update(call: Call) {
  const { cloud } = call
  const id = call.param('project')
  const { force, ...rest } = call.body(edit).quota
  const given: Partial<Record<string, number>> = rest
  for (const [name, wanted = -1] of Object.entries(given)) {
    const used = usedOf(cloud, id, name)
    if (!force && wanted !== -1 && wanted < used) {
      fail(400, `Quota limit ${wanted} for ${name} must be greater than or equal to already used ${used}`)
    }
  }
  cloud.networkQuotas.put({ id, limits: { ...cloud.networkQuotas.get(id)?.limits, ...given } })
  return show(limitOf)(call)
}

export const quotaRoutes = [
  route('GET /quotas/:project', anyToken, show(limitOf)),
  route(
    'GET /quotas/:project/default',
    anyToken,
    show((_tables, _id, name) => QUOTAS[name]?.initial),
  ),
  route(
    'GET /quotas/:project/details{.json}',
    anyToken,
    show((...of) => ({ limit: limitOf(...of), used: usedOf(...of), reserved: 0 })),
  ),
  route('PUT /quotas/:project', admin('update_quota'), update),
  route('DELETE /quotas/:project', admin('delete_quota'), (call) => {
    const id = call.param('project')
    if (!call.cloud.networkQuotas.get(id))
      fail(404, `Quota for tenant ${id} could not be found.`, 'TenantQuotaNotFound')
    call.cloud.networkQuotas.delete(id)
    return { status: 204 }
  }),
]
