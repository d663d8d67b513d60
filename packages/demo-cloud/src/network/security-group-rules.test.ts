import { expect, test } from 'vitest'

import { idOf, testCloud } from '../test/cloud.ts'

test.each([
  [{ protocol: 'TCP' }, { protocol: 6 }, 409],
  [{ protocol: 'udp' }, { protocol: 'udp', port_range_min: 1, port_range_max: 65_535 }, 409],
  [{}, { remote_ip_prefix: '0.0.0.0/0' }, 409],
  [{ remote_ip_prefix: '10.1.2.3' }, { remote_ip_prefix: '10.1.2.3/32' }, 409],
  [{ ethertype: 'IPv6', protocol: 'icmp' }, { ethertype: 'IPv6', protocol: 'icmpv6' }, 409],
  [{ remote_ip_prefix: '10.1.2.3/24' }, { remote_ip_prefix: '10.1.2.0/24' }, 201],
  [{ protocol: 'icmp' }, { protocol: 'icmp', port_range_min: 0 }, 201],
])('after the rule %j, the rule %j is answered with %i', async (first, second, status) => {
  const { neutron } = await (await testCloud()).signIn('other', 'other')
  const common = { security_group_id: idOf.securityGroup('other', 'default'), direction: 'ingress' }
  const add = async (rule) =>
    (await neutron('POST /security-group-rules', { security_group_rule: { ...common, ...rule } })).status
  expect([await add(first), await add(second)]).toEqual([201, status])
})
