/** Security group rules: their fields, the one spelling that is compared, and how they read. */
import { z } from 'zod'

import { field } from './field.ts'
import { canonicalIp, cidr, flag, integer, oneOf, reference, text } from './values.ts'

const PROTOCOLS = new Map([
  ['6', 'tcp'],
  ['17', 'udp'],
  ['1', 'icmp'],
  ['58', 'icmp'],
  ['icmpv6', 'icmp'],
  ['ipv6-icmp', 'icmp'],
  ['-1', 'any'],
  ['all', 'any'],
])
const WITH_PORTS = ['tcp', 'udp', 'sctp', 'dccp', 'udplite']

/** The other names that Neutron knows. */
const WITHOUT_PORTS =
  'any icmp ah egp esp gre hopopt igmp ip ipip ipv6-encap ipv6-frag ipv6-nonxt ipv6-opts ipv6-route ospf pgm rsvp vrrp'.split(
    ' ',
  )

const protocolOf = (given: string) => PROTOCOLS.get(given.toLowerCase()) ?? given.toLowerCase()

export const ruleFields = z.strictObject({
  direction: field(oneOf(['ingress', 'egress']).optional(), { label: 'Direction', default: 'ingress' }),
  ipProtocol: field(text(32), { label: 'Protocol' }),
  fromPort: field(integer(-1, 65_535).optional(), {
    label: 'From port',
    help: 'For ICMP, the type. Blank or -1 means any.',
  }),
  toPort: field(integer(-1, 65_535).optional(), { label: 'To port', help: 'For ICMP, the code.' }),
  cidr: field(cidr().optional(), { label: 'Address range', format: 'code' }),
  fromGroupId: field(reference().optional(), { label: 'Security group', ref: { kind: 'securityGroup' } }),
  self: field(flag().optional(), { label: 'This group', default: false }),
  addressGroupId: field(text().optional(), { label: 'Address group' }),
  ethertype: field(oneOf(['IPv4', 'IPv6']).optional(), {
    label: 'IP version',
    help: 'An address range implies its own.',
    default: 'IPv4',
  }),
})
export type Rule = z.output<typeof ruleFields>

const impliesV6 = (rule: Rule) =>
  rule.ethertype === 'IPv6' || /^(58|icmpv6|ipv6-icmp)$/i.test(rule.ipProtocol)

function ruleError(rule: Rule): [keyof Rule, string] | undefined {
  const { fromPort = -1, toPort = -1 } = rule
  const protocol = protocolOf(rule.ipProtocol)
  if ([rule.cidr, rule.fromGroupId, rule.self, rule.addressGroupId].filter(Boolean).length > 1) {
    return [
      rule.cidr ? 'cidr' : 'fromGroupId',
      'Give one of an address range, a security group and this group.',
    ]
  }
  if (rule.cidr && !rule.cidr.includes(':') && impliesV6(rule)) return ['cidr', 'This range is not IPv6.']
  if (
    !(/^\d+$/.test(protocol) ? Number(protocol) <= 255 : [...WITH_PORTS, ...WITHOUT_PORTS].includes(protocol))
  ) {
    return ['ipProtocol', 'Enter tcp, udp, icmp, any, or a protocol’s number, up to 255.']
  }
  if (protocol === 'icmp') {
    if (Math.max(fromPort, toPort) > 255)
      return [fromPort > 255 ? 'fromPort' : 'toPort', 'An ICMP type or code is at most 255.']
    return fromPort < 0 && toPort >= 0 ? ['fromPort', 'An ICMP code needs its type.'] : undefined
  }
  if (!WITH_PORTS.includes(protocol))
    return Math.max(fromPort, toPort) > 0 ? ['fromPort', `The protocol ${protocol} has no ports.`] : undefined
  if (fromPort === 0 || toPort === 0 || (fromPort < 0 && toPort > 0))
    return [toPort === 0 ? 'toPort' : 'fromPort', 'Enter a port from 1 to 65535.']
  return toPort > 0 && toPort < fromPort ? ['toPort', 'The range ends before it starts.'] : undefined
}

export const ruleSchema = ruleFields.superRefine((rule, context) => {
  const [name, message] = ruleError(rule) ?? []
  if (name) context.addIssue({ code: 'custom', path: [name], message })
})

function canonicalRange(range: string): string {
  const [address = '', bits] = range.split('/')
  return `${canonicalIp(address)}/${bits ?? (address.includes(':') ? 128 : 32)}`
}

/** Two rules that Neutron takes for the same come out equal. `groupId`: the group that holds the rule. */
export function normalizeRule(rule: Rule, groupId?: string): Rule {
  const ipProtocol = protocolOf(rule.ipProtocol)
  const { fromPort = -1, toPort = -1, addressGroupId } = rule
  const isV6 = rule.cidr ? rule.cidr.includes(':') : impliesV6(rule)
  const ports = WITH_PORTS.includes(ipProtocol)
    ? fromPort < 0
      ? { fromPort: 1, toPort: 65_535 }
      : { fromPort, toPort: rule.toPort === -1 ? 65_535 : Math.max(fromPort, toPort) }
    : ipProtocol === 'icmp' && { fromPort, toPort }
  const self = rule.self === true || (groupId !== undefined && rule.fromGroupId === groupId)
  const group = self
    ? { self }
    : rule.fromGroupId
      ? { fromGroupId: rule.fromGroupId }
      : addressGroupId
        ? { addressGroupId }
        : undefined
  // "Anywhere" is always spelled out, so that no other source can be mistaken for it.
  const source = group
    ? { ...group, ...(isV6 && { ethertype: 'IPv6' as const }) }
    : { cidr: canonicalRange(rule.cidr ?? (isV6 ? '::/0' : '0.0.0.0/0')) }
  return { direction: rule.direction ?? 'ingress', ipProtocol, ...ports, ...source }
}

/** Every new group starts with these. */
export const ALL_EGRESS = ['0.0.0.0/0', '::/0'].map((cidr) =>
  normalizeRule({ direction: 'egress', ipProtocol: 'any', cidr }),
)

/** As in "TCP 22", "from" and "10.0.0.0/8". For a rule about another group, `peer` is `groupName`. */
export function describeRule(
  given: Rule,
  groupName = 'another group',
): { traffic: string; way: 'from' | 'to'; peer: string } {
  const {
    direction,
    ipProtocol,
    fromPort = -1,
    toPort = -1,
    cidr: range,
    self,
    addressGroupId,
    ethertype,
  } = normalizeRule(given)
  const name = /^\d+$/.test(ipProtocol) ? `Protocol ${ipProtocol}` : ipProtocol.toUpperCase()
  let traffic = ipProtocol === 'any' ? 'All traffic' : name
  if (ipProtocol === 'icmp')
    traffic += `${fromPort >= 0 ? ` type ${fromPort}` : ''}${toPort >= 0 ? ` code ${toPort}` : ''}`
  else if (fromPort === 1 && toPort === 65_535) traffic = `All ${name}`
  else if (fromPort > 0) traffic += fromPort === toPort ? ` ${fromPort}` : ` ${fromPort}–${toPort}`

  const group = self ? 'this group' : addressGroupId ? `address group ${addressGroupId}` : groupName
  const anywhere = range?.endsWith('/0') && `anywhere (${range.includes(':') ? 'IPv6' : 'IPv4'})`
  return {
    traffic,
    way: direction === 'egress' ? 'to' : 'from',
    peer: anywhere || (range ?? `${group}${ethertype ? ' (IPv6)' : ''}`),
  }
}
