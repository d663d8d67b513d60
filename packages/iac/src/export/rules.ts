/** The provider has a resource for each rule of a security group. */
import {
  ALL_EGRESS,
  deepEqual,
  includesEqual,
  type Inputs,
  normalizeRule,
  own,
  type Rule,
} from '@sextant/resources'
import { mapOf } from '@sextant/resources/heat'

import { type Adapted, objectsIn, OWNER, type Part } from './adapt.ts'
import type { Exported } from './snapshot.ts'

function partOf(rule: Rule, { inputs, outputs, heldRules }: Exported): Part {
  const { direction, ipProtocol, fromPort = -1, toPort = -1, cidr } = rule
  const ethertype = cidr?.includes(':') ? 'IPv6' : (rule.ethertype ?? 'IPv4')
  const { id } =
    objectsIn(outputs?.allRules).find((each) => deepEqual({ ...each, id: undefined }, rule)) ?? {}
  const importId = typeof id === 'string' ? id : undefined
  const protocol = ipProtocol === 'icmp' && ethertype === 'IPv6' ? 'ipv6-icmp' : ipProtocol
  const spelled: Inputs = {
    protocol: protocol === 'any' ? undefined : protocol,
    portRangeMin: fromPort < 0 ? undefined : fromPort,
    portRangeMax: toPort < 0 ? undefined : toPort,
    remoteIpPrefix: cidr,
    // Neutron has several spellings for one rule, and the provider replaces a rule that is spelled otherwise.
    ...mapOf(own(heldRules, importId ?? '')),
  }
  // The provider wants both ends of a range, and sends no ICMP code for a 0.
  const isOpenEnded = fromPort >= 0 && toPort < 0
  const ports =
    fromPort < 0 || toPort - fromPort === 65_534 ? [] : new Set([fromPort, Math.max(fromPort, toPort)])
  return {
    provider: { pulumi: 'networking/secGroupRule:SecGroupRule', terraform: 'networking_secgroup_rule_v2' },
    suffix: [
      direction === 'egress' ? 'out' : 'in',
      ipProtocol,
      ...ports,
      ethertype === 'IPv6' ? 'v6' : '',
    ].join(' '),
    inputs: {
      securityGroupId: OWNER,
      direction,
      ethertype,
      ...spelled,
      ...(isOpenEnded && { portRangeMax: 0 }),
      remoteGroupId: rule.self ? OWNER : rule.fromGroupId,
      remoteAddressGroupId: rule.addressGroupId,
      region: inputs.region,
    },
    refs: { remoteGroupId: 'securityGroup' },
    importId,
    ignored: isOpenEnded ? ['portRangeMax'] : [],
  }
}

export function adaptGroup(group: Exported): Adapted {
  const { rules: given, ...inputs } = group.inputs
  const stated = objectsIn(given)
    .filter(({ ipProtocol, cidr = '' }) => typeof ipProtocol === 'string' && typeof cidr === 'string')
    .map((rule) => normalizeRule(rule as Rule, group.id))
  // Neutron refuses a second copy of a rule that a new group starts with.
  const restates = !inputs.deleteDefaultRules && ALL_EGRESS.some((rule) => includesEqual(stated, rule))
  const rules = [...stated, ...(restates ? ALL_EGRESS : [])].filter(
    (rule, index, all) => !includesEqual(all.slice(0, index), rule),
  )
  return {
    inputs: { ...inputs, ...(restates && { deleteDefaultRules: true }) },
    parts: rules.map((rule) => partOf(rule, group)),
  }
}
