import { z } from 'zod'

import { fail } from '../frame/errors.ts'
import { commonFields, find, newRow, type Collection } from './collection.ts'
import { ipAddress, isCidr, versionOf } from './ip.ts'
import type { Rule } from './model.ts'
import { ruleView, securityGroups } from './security-groups.ts'

const PROTOCOLS = new Map(
  Object.entries({
    hopopt: 0,
    ip: 0,
    icmp: 1,
    igmp: 2,
    ipip: 4,
    tcp: 6,
    egp: 8,
    udp: 17,
    dccp: 33,
    'ipv6-encap': 41,
    'ipv6-route': 43,
    'ipv6-frag': 44,
    rsvp: 46,
    gre: 47,
    esp: 50,
    ah: 51,
    icmpv6: 58,
    'ipv6-icmp': 58,
    'ipv6-nonxt': 59,
    'ipv6-opts': 60,
    ospf: 89,
    vrrp: 112,
    pgm: 113,
    sctp: 132,
    udplite: 136,
  }),
)
const ICMP = [1, 58]
const WITH_PORTS = [6, 17, 33, 132, 136]
const IPV6_ONLY = [43, 44, 58, 59, 60]
const MAX_PORT = 65_535

const numberOf = (protocol: string) => PROTOCOLS.get(protocol) ?? Number(protocol)

const port = z.coerce.number().int().nullable().default(null)
const creation = z.object({
  security_group_rule: z.strictObject({
    ...commonFields,
    security_group_id: z.string(),
    direction: z.enum(['ingress', 'egress']),
    ethertype: z
      .string()
      .toLowerCase()
      .pipe(z.enum(['ipv4', 'ipv6']))
      .default('ipv4'),
    protocol: z.coerce.string().toLowerCase().nullable().default(null),
    port_range_min: port,
    port_range_max: port,
    remote_ip_prefix: z.string().nullable().default(null),
    remote_group_id: z.string().nullable().default(null),
  }),
})

function refuse(type: string, message: string): never {
  fail(400, message, `SecurityGroup${type}`)
}

function storedProtocol(protocol: string | null, ethertype: Rule['ethertype']): string | null {
  if (protocol === null || protocol === 'any') return null
  if (!PROTOCOLS.has(protocol) && !(/^\d+$/.test(protocol) && Number(protocol) <= 255)) {
    refuse(
      'RuleInvalidProtocol',
      `Security group rule protocol ${protocol} not supported. Only protocol values (${[...PROTOCOLS.keys()].join(', ')}) and integer representations [0 to 255] are supported.`,
    )
  }
  if (ethertype === 'IPv4' && IPV6_ONLY.includes(numberOf(protocol))) {
    refuse('EthertypeConflictWithProtocol', `Invalid ethertype IPv4 for protocol ${protocol}.`)
  }
  if (ethertype === 'IPv4' || !ICMP.includes(numberOf(protocol))) return protocol
  return PROTOCOLS.has(protocol) ? 'ipv6-icmp' : '58'
}

function storedPorts(protocol: string | null, min: number | null, max: number | null) {
  const none = { port_range_min: null, port_range_max: null }
  if (min === null && max === null) return none
  for (const value of [min, max]) {
    if (value !== null && (value < 0 || value > MAX_PORT))
      refuse('InvalidPortValue', `Invalid value for port ${value}`)
  }
  if (protocol === null)
    refuse('ProtocolRequiredWithPorts', 'Must also specify protocol if port range is given.')
  if (WITH_PORTS.includes(numberOf(protocol))) {
    if (min === 0 || max === 0) refuse('InvalidPortValue', 'Invalid value for port 0')
    if (min === null || max === null || min > max) {
      refuse('InvalidPortRange', 'For TCP/UDP protocols, port_range_min must be <= port_range_max')
    }
    if (min === 1 && max === MAX_PORT) return none
  } else if (ICMP.includes(numberOf(protocol))) {
    for (const [field, value] of Object.entries({
      'type (port_range_min)': min,
      'code (port_range_max)': max,
    })) {
      if (value !== null && value > 255) {
        refuse('InvalidIcmpValue', `Invalid value for ICMP ${field} ${value}. It must be 0 to 255.`)
      }
    }
    if (min === null) {
      refuse(
        'MissingIcmpType',
        `ICMP code (port-range-max) ${max} is provided but ICMP type (port-range-min) is missing.`,
      )
    }
  } else {
    refuse('InvalidProtocolForPort', `Ports cannot be specified for protocol ${protocol}.`)
  }
  return { port_range_min: min, port_range_max: max }
}

/** A bare address gains its length, but host bits are kept. */
function storedPrefix(text: string | null, ethertype: Rule['ethertype']): string | null {
  if (!text) return null
  const [address = '', length = versionOf(text) === 4 ? '32' : '128', ...extra] = text.split('/')
  const cidr = [ipAddress.safeParse(address).data, length, ...extra].join('/')
  if (!isCidr(cidr)) fail(400, `Invalid CIDR ${text} given as IP prefix.`, 'InvalidCIDR')
  if (ethertype !== `IPv${versionOf(cidr)}`) {
    refuse('RuleParameterConflict', `Conflicting value ethertype ${ethertype} for CIDR ${cidr}`)
  }
  return cidr
}

/** The same for rules that Neutron takes for duplicates, however they are spelt. */
const meaningOf = (rule: Rule): string =>
  JSON.stringify([
    rule.security_group_id,
    rule.direction,
    rule.ethertype,
    rule.protocol && numberOf(rule.protocol),
    rule.port_range_min,
    rule.port_range_max,
    rule.remote_ip_prefix?.endsWith('/0') ? null : rule.remote_ip_prefix,
    rule.remote_group_id,
  ])

export const securityGroupRules: Collection<Rule> = {
  singular: 'security_group_rule',
  table: (call) => call.cloud.securityGroupRules,
  notFound: (id) => fail(404, `Security group rule ${id} does not exist`, 'SecurityGroupRuleNotFound'),
  filters: [
    'security_group_id',
    'direction',
    'ethertype',
    'protocol',
    'port_range_min',
    'port_range_max',
    'remote_ip_prefix',
    'remote_group_id',
  ],
  view: (_call, rule) => ruleView(rule),
  create(call) {
    const given = call.body(creation).security_group_rule
    const ethertype = given.ethertype === 'ipv4' ? 'IPv4' : 'IPv6'
    const protocol = storedProtocol(given.protocol, ethertype)
    if (given.remote_ip_prefix && given.remote_group_id) {
      refuse(
        'MultipleRemoteEntites',
        'Only one of remote_ip_prefix or remote_group_id or remote_address_group_id may be provided.',
      )
    }
    const { name: _, ...row } = newRow(call, given)
    const rule: Rule = {
      ...row,
      direction: given.direction,
      ethertype,
      protocol,
      ...storedPorts(protocol, given.port_range_min, given.port_range_max),
      remote_ip_prefix: storedPrefix(given.remote_ip_prefix, ethertype),
      remote_group_id: given.remote_group_id ? find(call, securityGroups, given.remote_group_id).id : null,
      security_group_id: find(call, securityGroups, given.security_group_id).id,
    }
    const twin = call.cloud.securityGroupRules.find((other) => meaningOf(other) === meaningOf(rule))
    if (twin)
      fail(409, `Security group rule already exists. Rule id is ${twin.id}.`, 'SecurityGroupRuleExists')
    return rule
  },
}
