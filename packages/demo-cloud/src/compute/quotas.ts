import { z } from 'zod'

import type { Tables } from '../cloud.ts'
import { fail } from '../frame/errors.ts'
import { anyToken, enforce, ok, route, type Call } from '../frame/route.ts'
import { integerFrom, looseBoolean, policy } from './common.ts'

interface Quota {
  initial: number
  /** Its names in `/limits`. */
  max?: string
  used?: string
  /** The last microversion that has it. */
  until?: number
}

const QUOTAS = {
  cores: { initial: 200, max: 'maxTotalCores', used: 'totalCoresUsed' },
  instances: { initial: 100, max: 'maxTotalInstances', used: 'totalInstancesUsed' },
  ram: { initial: 512_000, max: 'maxTotalRAMSize', used: 'totalRAMUsed' },
  key_pairs: { initial: 100, max: 'maxTotalKeypairs' },
  metadata_items: { initial: 128, max: 'maxServerMeta' },
  server_groups: { initial: 10, max: 'maxServerGroups', used: 'totalServerGroupsUsed' },
  server_group_members: { initial: 10, max: 'maxServerGroupMembers' },
  injected_files: { initial: 5, max: 'maxPersonality', until: 56 },
  injected_file_content_bytes: { initial: 10_240, max: 'maxPersonalitySize', until: 56 },
  injected_file_path_bytes: { initial: 255, until: 56 },
  fixed_ips: { initial: -1, until: 35 },
  floating_ips: { initial: -1, max: 'maxTotalFloatingIps', used: 'totalFloatingIpsUsed', until: 35 },
  security_groups: { initial: -1, max: 'maxSecurityGroups', used: 'totalSecurityGroupsUsed', until: 35 },
  security_group_rules: { initial: -1, max: 'maxSecurityGroupRules', until: 35 },
} satisfies Record<string, Quota>

const COUNTED = ['cores', 'instances', 'ram'] as const
type Usage = Record<(typeof COUNTED)[number], number>

export const exceeds = (amount: number, limit: number): boolean => limit !== -1 && amount > limit

export const limitOf = (tables: Tables, projectId: string, name: keyof typeof QUOTAS): number =>
  tables.quotaSets.get(projectId)?.limits[name] ?? QUOTAS[name].initial

/** Stopped, shelved and failed servers count too. */
export function usageOf(tables: Tables, projectId: string): Usage {
  const usage = { cores: 0, instances: 0, ram: 0 }
  for (const server of tables.servers.all()) {
    if (server.projectId !== projectId || server.vmState === 'deleted') continue
    usage.cores += server.flavor.vcpus
    usage.instances += 1
    usage.ram += server.flavor.ram
  }
  return usage
}

export function checkQuota(tables: Tables, projectId: string, more: Usage): void {
  const used = usageOf(tables, projectId)
  const limit = (name: keyof Usage) => limitOf(tables, projectId, name)
  const over = COUNTED.filter((name) => more[name] > 0 && exceeds(used[name] + more[name], limit(name)))
  if (over.length === 0) return
  const each = (amount: (name: keyof Usage) => number) => over.map(amount).join(', ')
  const names = over.join(', ')
  fail(
    403,
    `Quota exceeded for ${names}: Requested ${each((name) => more[name])}, but already used ${each((name) => used[name])} of ${each(limit)} ${names}`,
  )
}

export function checkMetadataQuota(tables: Tables, projectId: string, metadata: object): void {
  const limit = limitOf(tables, projectId, 'metadata_items')
  if (exceeds(Object.keys(metadata).length, limit))
    fail(403, `Maximum number of metadata items exceeds ${limit}`)
}

export function checkPersonalityQuota(
  tables: Tables,
  projectId: string,
  files: { path: string; contents: string }[] = [],
): void {
  const check = (amount: number, name: keyof typeof QUOTAS, problem: string) => {
    const limit = limitOf(tables, projectId, name)
    if (exceeds(amount, limit)) fail(403, `Personality file ${problem} ${limit}`)
  }
  check(files.length, 'injected_files', 'count exceeds maximum')
  for (const { path, contents } of files) {
    check(Buffer.byteLength(path), 'injected_file_path_bytes', 'path exceeds maximum')
    check(Buffer.byteLength(contents, 'base64'), 'injected_file_content_bytes', 'content exceeds maximum')
  }
}

/** The quotas that this microversion has, with the project's figures. */
function report(call: Call, projectId: string) {
  const usage: Partial<Record<string, number>> = {
    ...usageOf(call.cloud, projectId),
    server_groups: call.cloud.serverGroups.filter((group) => group.projectId === projectId).length,
  }
  const limits = call.cloud.quotaSets.get(projectId)?.limits
  return Object.entries<Quota>(QUOTAS)
    .filter(([, quota]) => call.version <= (quota.until ?? Infinity))
    .map(([name, quota]) => ({
      ...quota,
      name,
      limit: limits?.[name] ?? quota.initial,
      inUse: usage[name] ?? 0,
    }))
}
type Line = ReturnType<typeof report>[number]

const byName = (lines: Line[], value: (line: Line) => unknown) =>
  Object.fromEntries(lines.map((line) => [line.name, value(line)]))

function projectInPath(call: Call, rule: string): string {
  const id = call.param('project')
  if (id !== call.projectId) enforce(call, policy.admin(`os-quota-sets:${rule}`))
  return call.cloud.projects.get(id) ? id : fail(400, `Project ID ${id} is not a valid project.`)
}

const show = (rule: string, value: (line: Line) => unknown) => (call: Call) => {
  const id = projectInPath(call, rule)
  return ok({ quota_set: { id, ...byName(report(call, id), value) } })
}

function update(call: Call) {
  const id = projectInPath(call, 'update')
  const lines = report(call, id)
  const limit = integerFrom(-1).optional()
  const fields = z.strictObject({
    ...Object.fromEntries(lines.map(({ name }) => [name, limit])),
    force: looseBoolean.optional(),
  })
  const { force, ...rest } = call.body(z.strictObject({ quota_set: fields })).quota_set
  const given: Partial<Record<string, number>> = rest
  for (const { name, inUse } of lines) {
    if (!force && exceeds(inUse, given[name] ?? -1)) {
      fail(
        400,
        `Quota limit ${given[name]} for ${name} must be greater than or equal to already used and reserved ${inUse}.`,
      )
    }
  }
  call.cloud.quotaSets.put({ id, limits: { ...call.cloud.quotaSets.get(id)?.limits, ...given } })
  return ok({ quota_set: byName(report(call, id), (line) => line.limit) })
}

function limits(call: Call) {
  if (!call.projectId) fail(403, 'Forbidden')
  const projectId = call.query.get('tenant_id') ?? call.projectId
  if (projectId !== call.projectId) enforce(call, policy.admin('limits:other_project'))
  const absolute: Record<string, number> = {}
  for (const { max, used, limit, inUse } of report(call, projectId)) {
    if (max) absolute[max] = limit
    if (used) absolute[used] = inUse
  }
  if (call.version < 39) absolute.maxImageMeta = limitOf(call.cloud, projectId, 'metadata_items')
  return ok({ limits: { rate: [], absolute } })
}

export const quotaRoutes = [
  route('GET /limits', anyToken, limits),
  route(
    'GET /os-quota-sets/:project',
    anyToken,
    show('show', (line) => line.limit),
  ),
  route(
    'GET /os-quota-sets/:project/defaults',
    anyToken,
    show('defaults', (line) => line.initial),
  ),
  route(
    'GET /os-quota-sets/:project/detail',
    anyToken,
    show('detail', (line) => ({ limit: line.limit, in_use: line.inUse, reserved: 0 })),
  ),
  route('PUT /os-quota-sets/:project', policy.admin('os-quota-sets:update'), update),
  route('DELETE /os-quota-sets/:project', policy.admin('os-quota-sets:delete'), (call) => {
    call.cloud.quotaSets.delete(call.param('project'))
    return { status: 202 }
  }),
]
