import { describeRule, type Rule } from '@sextant/resources'

import { create, NO_CHANGE, remove, update } from '../support/changes.ts'
import { expect, test } from '../support/fixtures.ts'
import { problemOf } from '../support/sextant.ts'
import { expectAdoptable, expectSettled } from '../support/tracking.ts'
import { only, type Witness } from '../support/witness.ts'

type NeutronRule = Record<string, string | number | null>

const COLUMNS = [
  'direction',
  'ethertype',
  'protocol',
  'port_range_min',
  'port_range_max',
  'remote_ip_prefix',
  'remote_group_id',
]
const ALL_OUT = ['egress IPv4', 'egress IPv6']

/** A line for each rule, without what is unset or means "anywhere". */
async function rulesOf({ neutron }: Witness, id: string): Promise<string[]> {
  const rules = await neutron.list<NeutronRule>(
    `/security-group-rules?security_group_id=${id}`,
    'security_group_rules',
  )
  const isSet = (value: unknown) => value !== null && value !== '0.0.0.0/0' && value !== '::/0'
  return rules
    .map((rule) =>
      COLUMNS.map((column) => rule[column])
        .filter(isSet)
        .join(' '),
    )
    .toSorted()
}

test('a security group, from creation to deletion', async ({ sextant, witness }) => {
  const bastion = await witness.neutron.create('/security-groups', 'security_group', { name: 'bastion' })
  const ssh = { ipProtocol: 'TCP', fromPort: '22', toPort: 22, fromGroupId: ' Bastion' }
  const inputs = {
    name: 'web',
    description: 'Café <b>',
    rules: [
      ssh,
      { ipProtocol: 'tcp', fromPort: 443, toPort: 443, cidr: '2001:DB8::/64' },
      { ipProtocol: 'udp', fromPort: 1, toPort: 65_535, self: true },
      { ipProtocol: 'icmp', fromPort: -1, toPort: -1, cidr: '10.1.2.3' },
      { ipProtocol: 'icmp', fromPort: 0, toPort: 0, cidr: '10.1.2.3/24' },
      { ipProtocol: '6', fromPort: 80, toPort: 80 },
      { ipProtocol: 'tcp', fromPort: 80, toPort: 80, cidr: '0.0.0.0/0' },
      { direction: 'egress', ipProtocol: 'udp', fromPort: 53, toPort: 53, cidr: '192.0.2.0/24' },
    ],
  }
  const id = await sextant.create('securityGroup', inputs)
  expect(await rulesOf(witness, id)).toEqual(
    [
      ...ALL_OUT,
      `ingress IPv4 tcp 22 22 ${bastion.id}`,
      'ingress IPv6 tcp 443 443 2001:db8::/64',
      `ingress IPv4 udp ${id}`,
      'ingress IPv4 icmp 10.1.2.3/32',
      'ingress IPv4 icmp 0 0 10.1.2.3/24',
      'ingress IPv4 tcp 80 80',
      'egress IPv4 udp 53 53 192.0.2.0/24',
    ].toSorted(),
  )
  await expectSettled(sextant, 'securityGroup', id, { ...inputs, rules: inputs.rules.toReversed() })

  const foreign = { security_group_id: id, direction: 'ingress', protocol: 'gre' }
  await witness.neutron.create('/security-group-rules', 'security_group_rule', foreign)
  const edit = { name: 'shop', description: '', rules: [ssh, { ipProtocol: 'icmp', cidr: '::/0' }] }
  const plan = await sextant.plan(update('securityGroup', id, edit))
  expect(plan.changes).toMatchObject([{ effect: 'inPlace' }])
  await sextant.apply(plan)
  expect(await witness.neutron.get(`/security-groups/${id}`)).toMatchObject({
    security_group: { name: 'shop', description: '' },
  })
  const sshLine = `ingress IPv4 tcp 22 22 ${bastion.id}`
  expect(await rulesOf(witness, id)).toEqual([
    ...ALL_OUT,
    'ingress IPv4 gre',
    sshLine,
    'ingress IPv6 ipv6-icmp',
  ])
  await expectSettled(sextant, 'securityGroup', id, edit)

  // What the user saw and left out goes, whoever made it. What came since stays.
  const { shared } = await sextant.read('securityGroup', id)
  await witness.neutron.create('/security-group-rules', 'security_group_rule', {
    ...foreign,
    protocol: 'esp',
  })
  await sextant.change({ ...update('securityGroup', id, { rules: [ssh] }), seen: shared })
  expect(await rulesOf(witness, id)).toEqual(['ingress IPv4 esp', sshLine])

  await expectAdoptable(sextant, 'securityGroup', id)
  await sextant.change(remove('securityGroup', id))
  expect(await witness.neutron.find(`/security-groups/${id}`)).toBeUndefined()
})

test('a rule limited to a group never reads as anywhere', async ({ sextant, witness }) => {
  const { id } = only(await witness.neutron.list('/security-groups?name=default', 'security_groups'))
  const peer = await witness.neutron.create('/security-groups', 'security_group', { name: 'peer' })
  const ssh = { ipProtocol: 'tcp', fromPort: 22, toPort: 22 }
  await sextant.change(
    update('securityGroup', id, { description: 'Ours', rules: [{ ...ssh, fromGroupId: peer.id }] }),
  )

  const rules = (await sextant.read('securityGroup', id)).outputs.allRules as Rule[]
  const peers = rules
    .filter(({ direction }) => direction === 'ingress')
    .map((rule) => describeRule(rule, 'peer').peer)
  expect(peers.toSorted()).toEqual(['peer', 'this group', 'this group (IPv6)'])
  expect(await sextant.plan(update('securityGroup', id, { rules: [ssh] }))).not.toMatchObject(NO_CHANGE)

  for (const refused of [update('securityGroup', id, { name: 'other' }), remove('securityGroup', id)])
    expect.soft((await problemOf(sextant.tryPlan(refused))).detail).toMatch(/default/)
})

test('two matches for a name are an error that lists both', async ({ sextant, witness }) => {
  const twin = () => witness.neutron.create('/security-groups', 'security_group', { name: 'twin' })
  const [first, second] = [await twin(), await twin()]
  const rules = [{ ipProtocol: 'tcp', fromGroupId: 'TWIN' }]
  const { errors = [] } = await problemOf(sextant.tryPlan(create('securityGroup', { name: 'web', rules })))
  expect(only(errors).path).toMatch(/rules\.0\.fromGroupId$/)
  for (const { id } of [first, second]) expect(only(errors).message).toContain(id)
})
