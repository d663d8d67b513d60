import type { Rule } from '@sextant/resources'

/** A rule as its controls hold it. */
export type RuleRow = Record<Exclude<keyof Rule, 'self'>, string> & { self: boolean }

/**
 * Stands in a control that must be filled. An empty one would be left out of the rule, and a rule without
 * a peer is open to all; this one reaches the schema, which refuses it.
 */
export const PENDING = ' '

const NO_PEER = { cidr: '', fromGroupId: '', self: false, addressGroupId: '', ethertype: 'IPv4' }

export const PEERS = {
  anywhere: { label: 'Anywhere (IPv4)', values: { ...NO_PEER, cidr: '0.0.0.0/0' } },
  anywhereV6: { label: 'Anywhere (IPv6)', values: { ...NO_PEER, cidr: '::/0' } },
  range: { label: 'Address range', values: { ...NO_PEER, cidr: PENDING } },
  group: { label: 'Another group', values: { ...NO_PEER, fromGroupId: PENDING } },
  self: { label: 'This group', values: { ...NO_PEER, self: true } },
  addressGroup: { label: 'Address group', values: { ...NO_PEER, addressGroupId: PENDING } },
}
export type Peer = keyof typeof PEERS

export function peerOf({ cidr, fromGroupId, self, addressGroupId, ethertype }: RuleRow): Peer {
  if (self) return 'self'
  if (fromGroupId) return 'group'
  if (addressGroupId) return 'addressGroup'
  if (cidr === PEERS.anywhereV6.values.cidr || (!cidr && ethertype === 'IPv6')) return 'anywhereV6'
  return !cidr || cidr === PEERS.anywhere.values.cidr ? 'anywhere' : 'range'
}

export const PROTOCOLS = { tcp: 'TCP', udp: 'UDP', icmp: 'ICMP', any: 'Any' }

const port = (number: number, ipProtocol = 'tcp') => ({ ipProtocol, fromPort: `${number}`, toPort: '' })

export const PRESETS: Record<string, Partial<RuleRow>> = {
  SSH: port(22),
  HTTP: port(80),
  HTTPS: port(443),
  Ping: { ipProtocol: 'icmp', fromPort: '8' },
  'Ping over IPv6': { ipProtocol: 'icmp', fromPort: '128', ...PEERS.anywhereV6.values },
  RDP: port(3389),
  DNS: port(53, 'udp'),
  'All TCP': { ipProtocol: 'tcp' },
  'All UDP': { ipProtocol: 'udp' },
  'All ICMP': { ipProtocol: 'icmp' },
  'All within this group': { ipProtocol: 'any', ...PEERS.self.values },
  Custom: { ipProtocol: 'tcp', fromPort: PENDING, ...PEERS.range.values },
}

export function newRule(direction: string, preset: Partial<RuleRow>): RuleRow {
  return { direction, ipProtocol: '', fromPort: '', toPort: '', ...PEERS.anywhere.values, ...preset }
}
