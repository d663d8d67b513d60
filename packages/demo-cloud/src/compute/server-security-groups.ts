import { z } from 'zod'

import type { Tables } from '../cloud.ts'
import { fail } from '../frame/errors.ts'
import { ok, route, type Call } from '../frame/route.ts'
import type { SecurityGroup } from '../network/model.ts'
import { rulesOf } from '../network/security-groups.ts'
import { findServer, policy } from './common.ts'
import type { Server } from './model.ts'
import { portsOf } from './nics.ts'

const named = z.object({ name: z.string().min(1) })

/** Nova takes an id wherever it takes a group's name. */
export function groupNamed(tables: Tables, projectId: string, name: string): SecurityGroup | undefined {
  const [group, ...others] = tables.securityGroups.filter(
    (candidate) => candidate.project_id === projectId && (candidate.id === name || candidate.name === name),
  )
  if (others.length > 0)
    fail(409, `Multiple security_group matches found for name '${name}', use an ID to be more specific.`)
  return group
}

const findGroup = ({ cloud }: Call, { projectId }: Server, name: string) =>
  groupNamed(cloud, projectId, name) ??
  fail(404, `Security group ${name} is not found for project ${projectId}`)

export function addSecurityGroup(call: Call, server: Server): void {
  const { id } = findGroup(
    call,
    server,
    call.body(z.object({ addSecurityGroup: named })).addSecurityGroup.name,
  )
  for (const port of portsOf(call.cloud, server)) {
    if (port.security_groups.includes(id)) {
      fail(400, `Invalid input for security_groups. Reason: Duplicate items in the list: '${id}'.`)
    }
    call.cloud.ports.update(port.id, { security_groups: [...port.security_groups, id] })
  }
}

export function removeSecurityGroup(call: Call, server: Server): void {
  const { name } = call.body(z.object({ removeSecurityGroup: named })).removeSecurityGroup
  const { id } = findGroup(call, server, name)
  const ports = portsOf(call.cloud, server).filter((port) => port.security_groups.includes(id))
  if (ports.length === 0) fail(404, `Security group ${name} not associated with the instance ${server.id}`)
  for (const port of ports) {
    call.cloud.ports.update(port.id, {
      security_groups: port.security_groups.filter((other) => other !== id),
    })
  }
}

const view = ({ cloud }: Call, group: SecurityGroup) => ({
  id: group.id,
  name: group.name,
  description: group.description,
  tenant_id: group.project_id,
  rules: rulesOf(cloud, group.id)
    .filter((rule) => rule.direction === 'ingress')
    .map((rule) => {
      const remote = cloud.securityGroups.get(rule.remote_group_id)
      return {
        id: rule.id,
        parent_group_id: group.id,
        ip_protocol: rule.protocol,
        from_port: rule.port_range_min,
        to_port: rule.port_range_max,
        group: remote ? { name: remote.name, tenant_id: remote.project_id } : {},
        ip_range: remote ? {} : { cidr: rule.remote_ip_prefix },
      }
    }),
})

export const serverSecurityGroupRoutes = [
  route('GET /servers/:id/os-security-groups', policy.reader('os-security-groups:list'), (call) => {
    const groups = portsOf(call.cloud, findServer(call))
      .flatMap((port) => port.security_groups)
      .flatMap((id) => call.cloud.securityGroups.get(id) ?? [])
    return ok({ security_groups: groups.map((group) => view(call, group)) })
  }),
]
