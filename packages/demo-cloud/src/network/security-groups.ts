import { z } from 'zod'

import type { Tables } from '../cloud.ts'
import { fail } from '../frame/errors.ts'
import { stableId } from '../frame/ids.ts'
import { zulu } from '../frame/time.ts'
import { commonFields, newRow, type Collection } from './collection.ts'
import { rangeOf } from './ip.ts'
import type { Rule, SecurityGroup } from './model.ts'
import { checkQuota } from './quotas.ts'

const creation = z.object({ security_group: z.strictObject(commonFields) })
const edit = z.object({
  security_group: z.strictObject({ name: z.string().max(255), description: z.string().max(255) }).partial(),
})

const EGRESS: Partial<Rule>[] = [{ direction: 'egress' }, { direction: 'egress', ethertype: 'IPv6' }]

export const rulesOf = (tables: Tables, groupId: string) =>
  tables.securityGroupRules.filter((rule) => rule.security_group_id === groupId)

/** Gives a new group the rules that let all traffic out, followed by the given ingress rules. */
export function addFirstRules(tables: Tables, group: SecurityGroup, ingress: Partial<Rule>[] = []): void {
  for (const [index, rule] of [...EGRESS, ...ingress].entries()) {
    tables.securityGroupRules.put({
      id: stableId('rule', group.id, index),
      security_group_id: group.id,
      project_id: group.project_id,
      description: '',
      createdAt: group.createdAt,
      direction: 'ingress',
      ethertype: 'IPv4',
      protocol: null,
      port_range_min: null,
      port_range_max: null,
      remote_ip_prefix: null,
      remote_group_id: null,
      ...rule,
    })
  }
}

export const ruleView = ({ createdAt, ...rule }: Rule) => ({
  ...rule,
  tenant_id: rule.project_id,
  remote_address_group_id: null,
  normalized_cidr: rule.remote_ip_prefix && rangeOf(rule.remote_ip_prefix).cidr,
  tags: [],
  created_at: zulu(createdAt),
  updated_at: zulu(createdAt),
  revision_number: 0,
})

/** Neutron makes a project's default group when it is first needed. */
export function defaultGroup(tables: Tables, projectId: string, now: number): SecurityGroup {
  const id = stableId('security-group', projectId, 'default')
  const existing = tables.securityGroups.get(id)
  if (existing) return existing
  const group = {
    id,
    name: 'default',
    description: 'Default security group',
    project_id: projectId,
    createdAt: now,
  }
  addFirstRules(tables, group, [{ remote_group_id: id }, { remote_group_id: id, ethertype: 'IPv6' }])
  return tables.securityGroups.put(group)
}

function refuseDefault(name: string | undefined): void {
  if (name?.toLowerCase() === 'default') {
    fail(409, 'Default security group already exists.', 'SecurityGroupDefaultAlreadyExists')
  }
}

export const securityGroups: Collection<SecurityGroup> = {
  singular: 'security_group',
  table({ cloud, projectId, now }) {
    if (projectId) defaultGroup(cloud, projectId, now)
    return cloud.securityGroups
  },
  notFound: (id) => fail(404, `Security group ${id} does not exist`, 'SecurityGroupNotFound'),
  filters: ['name', 'shared', 'stateful'],
  view: (call, group) => ({
    name: group.name,
    stateful: true,
    shared: false,
    security_group_rules: rulesOf(call.cloud, group.id).map(ruleView),
  }),
  create(call) {
    const row = newRow(call, call.body(creation).security_group)
    refuseDefault(row.name)
    defaultGroup(call.cloud, row.project_id, call.now)
    checkQuota(call.cloud, row.project_id, 'security_group_rule', EGRESS.length)
    return row
  },
  afterCreate: (call, group) => addFirstRules(call.cloud, group),
  update(call, group) {
    const given = call.body(edit).security_group
    refuseDefault(given.name)
    if (group.name === 'default' && given.name !== undefined) {
      fail(409, 'Updating default security group not allowed.', 'SecurityGroupCannotUpdateDefault')
    }
    return { ...group, ...given }
  },
  beforeDelete(call, { id, name }) {
    if (call.cloud.ports.find((port) => port.security_groups.includes(id))) {
      fail(409, `Security Group ${id} in use.`, 'SecurityGroupInUse')
    }
    if (name === 'default' && !call.isAdmin) {
      fail(
        409,
        'Insufficient rights for removing default security group.',
        'SecurityGroupCannotRemoveDefault',
      )
    }
    call.cloud.securityGroupRules.deleteWhere(
      (rule) => rule.security_group_id === id || rule.remote_group_id === id,
    )
  },
}
