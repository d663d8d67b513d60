import { z } from 'zod'

import type { Tables } from '../cloud.ts'
import { fail } from '../frame/errors.ts'
import { stableId } from '../frame/ids.ts'
import { zulu } from '../frame/time.ts'
import { commonFields, newRow, type Collection } from './collection.ts'
import type { Rule, SecurityGroup } from './model.ts'

const creation = z.object({ security_group: z.strictObject(commonFields) })

/** The rules that let all traffic out, which every new group has, followed by the given ingress rules. */
export function rulesFor(groupId: string, ingress: Partial<Rule>[] = []): Rule[] {
  const egress: Partial<Rule>[] = [{ direction: 'egress' }, { direction: 'egress', ethertype: 'IPv6' }]
  return [...egress, ...ingress].map((rule, index) => ({
    id: stableId('rule', groupId, index),
    direction: 'ingress',
    ethertype: 'IPv4',
    protocol: null,
    port_range_min: null,
    port_range_max: null,
    remote_ip_prefix: null,
    remote_group_id: null,
    ...rule,
  }))
}

/** Neutron makes a project's default group when it is first needed. */
export function defaultGroup(tables: Tables, projectId: string, now: number): SecurityGroup {
  const id = stableId('security-group', projectId, 'default')
  return (
    tables.securityGroups.get(id) ??
    tables.securityGroups.put({
      id,
      name: 'default',
      description: 'Default security group',
      project_id: projectId,
      rules: rulesFor(id, [{ remote_group_id: id }, { remote_group_id: id, ethertype: 'IPv6' }]),
      createdAt: now,
    })
  )
}

export const securityGroups: Collection<SecurityGroup> = {
  singular: 'security_group',
  table({ cloud, projectId, now }) {
    if (projectId) defaultGroup(cloud, projectId, now)
    return cloud.securityGroups
  },
  notFound: (id) => fail(404, `Security group ${id} does not exist`, 'SecurityGroupNotFound'),
  filters: ['name', 'shared', 'stateful'],
  view: (_call, group) => ({
    name: group.name,
    stateful: true,
    shared: false,
    security_group_rules: group.rules.map((rule) => ({
      ...rule,
      security_group_id: group.id,
      project_id: group.project_id,
      tenant_id: group.project_id,
      remote_address_group_id: null,
      normalized_cidr: rule.remote_ip_prefix,
      description: null,
      tags: [],
      created_at: zulu(group.createdAt),
      updated_at: zulu(group.createdAt),
      revision_number: 0,
    })),
  }),
  create(call) {
    const row = newRow(call, call.body(creation).security_group)
    if (row.name.toLowerCase() === 'default') {
      fail(409, 'Default security group already exists.', 'SecurityGroupDefaultAlreadyExists')
    }
    return { ...row, rules: rulesFor(row.id) }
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
  },
}
