import fc from 'fast-check'
import { expect, test } from 'vitest'

import { diff } from './diff.ts'
import { kinds } from './registry.ts'
import { describeRule, normalizeRule, ruleSchema } from './security-rules.ts'

const seeded = { seed: 11, numRuns: 500 }

const rules = fc
  .record(
    {
      ipProtocol: fc.constantFrom('tcp', 'UDP', '6', 'icmp', 'ipv6-icmp', 'any', '47'),
      direction: fc.constantFrom('ingress', 'EGRESS'),
      fromPort: fc.constantFrom(-1, 1, '8'),
      toPort: fc.constantFrom(-1, 22, 65_535),
      cidr: fc.constantFrom('0.0.0.0/0', '10.1.2.3', '10.1.2.3/24', '2001:DB8:0::/64'),
      fromGroupId: fc.constantFrom('own', 'other'),
      self: fc.boolean(),
      ethertype: fc.constantFrom('IPv4', 'ipv6'),
    },
    { requiredKeys: ['ipProtocol'] },
  )
  .map((rule) => ruleSchema.safeParse(rule).data)
  .filter(Boolean)

test('a normalised rule is valid, and stays as it is', () => {
  fc.assert(
    fc.property(rules, (rule) => {
      const normal = normalizeRule(rule, 'own')
      expect(normalizeRule(ruleSchema.parse(normal), 'own')).toEqual(normal)
    }),
    seeded,
  )
})

test('a rule limited to a group never reads as, or passes for, one that is open to anywhere', () => {
  fc.assert(
    fc.property(
      rules.filter((rule) => rule.self || rule.fromGroupId),
      (rule) => {
        const limited = normalizeRule(rule, 'own')
        const open = normalizeRule({ ...limited, self: undefined, fromGroupId: undefined })
        expect(describeRule(limited).peer).not.toMatch(/anywhere/)
        expect(
          diff(
            kinds.securityGroup,
            { live: { rules: [limited] }, tracked: { rules: [limited] } },
            { rules: [open] },
          ),
        ).toHaveLength(1)
      },
    ),
    seeded,
  )
})

test.each([
  [
    { ipProtocol: '6', fromPort: 22 },
    { ipProtocol: 'TCP', fromPort: 22, toPort: 22, cidr: '0.0.0.0/0' },
  ],
  [
    { ipProtocol: 'tcp', fromPort: 1024, toPort: -1 },
    { ipProtocol: 'tcp', fromPort: 1024, toPort: 65_535 },
  ],
  [{ ipProtocol: 'udp' }, { ipProtocol: 'udp', fromPort: 1, toPort: 65_535 }],
  [
    { ipProtocol: 'any', cidr: '10.0.0.1' },
    { ipProtocol: 'any', cidr: '10.0.0.1/32' },
  ],
  [{ ipProtocol: 'ipv6-icmp' }, { ipProtocol: 'icmp', cidr: '0:0::/0' }],
  [
    { ipProtocol: 'tcp', self: true },
    { ipProtocol: 'tcp', fromGroupId: 'own' },
  ],
])('%j is the same rule as %j', (a, b) => {
  expect(normalizeRule(a, 'own')).toEqual(normalizeRule(b, 'own'))
})

test('host bits make another rule, as they do in Neutron', () => {
  expect(normalizeRule({ ipProtocol: 'tcp', cidr: '10.1.2.3/24' }).cidr).toBe('10.1.2.3/24')
})

test.each([
  [{ ipProtocol: 'tcp', fromPort: 80, toPort: 22 }, 'toPort'],
  [{ ipProtocol: 'tcp', fromPort: 0 }, 'fromPort'],
  [{ ipProtocol: 'tpc' }, 'ipProtocol'],
  [{ ipProtocol: 999 }, 'ipProtocol'],
  [{ ipProtocol: 'icmpv6', cidr: '10.0.0.0/8' }, 'cidr'],
  [{ ipProtocol: 'icmp', toPort: 0 }, 'fromPort'],
  [{ ipProtocol: 'any', fromPort: 22 }, 'fromPort'],
  [{ ipProtocol: 'tcp', cidr: '10.0.0.0/8', self: true }, 'cidr'],
  [{ ipProtocol: 'tcp', cidr: '10.0.0/8' }, 'cidr'],
])('%j is refused on %s', (rule, field) => {
  expect(ruleSchema.safeParse(rule).error?.issues.map(({ path }) => path)).toEqual([[field]])
})
