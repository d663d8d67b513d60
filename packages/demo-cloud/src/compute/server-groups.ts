import { randomUUID } from 'node:crypto'

import { z } from 'zod'

import type { Tables } from '../cloud.ts'
import { fail } from '../frame/errors.ts'
import { ok, reaches, route, type Call } from '../frame/route.ts'
import { displayName, integerFrom, policy } from './common.ts'
import type { ServerGroup } from './model.ts'
import { exceeds, limitOf } from './quotas.ts'

const PATH = '/os-server-groups'
const MAX_PAGE = 1000

export const membersOf = (tables: Tables, groupId: string) =>
  tables.servers.filter((server) => server.hints?.group?.[0] === groupId && server.vmState !== 'deleted')

export function findServerGroup(call: Call, id: string, status: 400 | 404): ServerGroup {
  const group = call.cloud.serverGroups.get(id)
  return group && reaches(call, group.projectId)
    ? group
    : fail(status, `Instance group ${id} could not be found.`)
}

const view = ({ cloud, version }: Call, group: ServerGroup) => ({
  id: group.id,
  name: group.name,
  ...(version >= 64
    ? { policy: group.policy, rules: group.rules }
    : { policies: [group.policy], metadata: {} }),
  members: membersOf(cloud, group.id).map(({ id }) => id),
  ...(version >= 13 && { project_id: group.projectId, user_id: group.userId }),
})

function requested(call: Call): Pick<ServerGroup, 'name' | 'policy' | 'rules'> {
  const strict = ['anti-affinity', 'affinity'] as const
  const known = z.enum(call.version >= 15 ? [...strict, 'soft-anti-affinity', 'soft-affinity'] : strict)
  if (call.version >= 64) {
    const rules = z.strictObject({ max_server_per_host: integerFrom(1).optional() }).default({})
    return call.body(
      z.strictObject({ server_group: z.strictObject({ name: displayName, policy: known, rules }) }),
    ).server_group
  }
  const { name, policies } = call.body(
    z.strictObject({ server_group: z.strictObject({ name: displayName, policies: z.tuple([known]) }) }),
  ).server_group
  return { name, policy: policies[0], rules: {} }
}

function create(call: Call) {
  const { cloud, projectId, userId } = call
  const given = requested(call)
  if (given.rules.max_server_per_host && given.policy !== 'anti-affinity')
    fail(400, 'Only anti-affinity policy supports rules.')
  const count = cloud.serverGroups.filter((group) => group.projectId === projectId).length
  if (exceeds(count + 1, limitOf(cloud, projectId, 'server_groups')))
    fail(403, 'Quota exceeded, too many server groups.')
  return ok({
    server_group: view(call, cloud.serverGroups.put({ ...given, id: randomUUID(), projectId, userId })),
  })
}

/** This list alone is paged by offset, and has no link to the next page. */
function list(call: Call) {
  const number = (key: string) => {
    const text = call.query.get(key) ?? ''
    return /^\d*$/.test(text)
      ? Number(text)
      : fail(400, `Invalid input for query parameters ${key}. Value: ${text}.`)
  }
  const [offset, limit] = [number('offset'), Math.min(number('limit') || MAX_PAGE, MAX_PAGE)]
  const everywhere = call.isAdmin && call.query.has('all_projects')
  const groups = call.cloud.serverGroups.filter((group) => everywhere || group.projectId === call.projectId)
  return ok({ server_groups: groups.slice(offset, offset + limit).map((group) => view(call, group)) })
}

export const serverGroupRoutes = [
  route(`GET ${PATH}`, policy.reader('os-server-groups:index'), list),
  route(`POST ${PATH}`, policy.member('os-server-groups:create'), create),
  route(`GET ${PATH}/:id`, policy.reader('os-server-groups:show'), (call) =>
    ok({ server_group: view(call, findServerGroup(call, call.param('id'), 404)) }),
  ),
  route(`DELETE ${PATH}/:id`, policy.member('os-server-groups:delete'), (call) => {
    call.cloud.serverGroups.delete(findServerGroup(call, call.param('id'), 404).id)
    return { status: 204 }
  }),
]
