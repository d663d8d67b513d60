/** Security group rules, between our spelling and Neutron's. */
import { normalizeRule, type Rule } from '@sextant/resources'
import { z } from 'zod'

import { maybeNumber, maybeText } from './wire.ts'

export const ruleSchema = z.object({
  id: z.string(),
  direction: z.enum(['ingress', 'egress']),
  ethertype: z.enum(['IPv4', 'IPv6']),
  protocol: maybeText,
  port_range_min: maybeNumber,
  port_range_max: maybeNumber,
  remote_ip_prefix: maybeText,
  remote_group_id: maybeText,
  remote_address_group_id: maybeText,
})

export function fromWire(rule: z.infer<typeof ruleSchema>, groupId: string) {
  const read = {
    direction: rule.direction,
    ethertype: rule.ethertype,
    ipProtocol: rule.protocol ?? 'any',
    fromPort: rule.port_range_min ?? -1,
    toPort: rule.port_range_max ?? -1,
    cidr: rule.remote_ip_prefix ?? undefined,
    fromGroupId: rule.remote_group_id ?? undefined,
    addressGroupId: rule.remote_address_group_id ?? undefined,
  }
  return normalizeRule(read, groupId) as typeof read
}

export function toWire(
  { direction, ipProtocol, fromPort = -1, toPort = -1, cidr, self, ...rule }: Rule,
  groupId: string,
) {
  const ethertype = cidr?.includes(':') ? 'IPv6' : (rule.ethertype ?? 'IPv4')
  return {
    security_group_id: groupId,
    direction,
    ethertype,
    protocol:
      ipProtocol === 'any' ? null : ipProtocol === 'icmp' && ethertype === 'IPv6' ? 'ipv6-icmp' : ipProtocol,
    port_range_min: fromPort < 0 ? null : fromPort,
    port_range_max: toPort < 0 ? null : toPort,
    remote_ip_prefix: cidr,
    remote_group_id: self ? groupId : rule.fromGroupId,
    remote_address_group_id: rule.addressGroupId,
  }
}
