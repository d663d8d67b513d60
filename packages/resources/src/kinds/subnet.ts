import { z } from 'zod'

import { field } from '../field.ts'
import { defineKind } from '../kind.ts'
import { flag, integer, ip, list, oneOf, text } from '../values.ts'
import { output } from './common.ts'
import { history, name, networkId, notes } from './neutron.ts'

const RANGE = z.refine<string>(
  (value) => z.union([z.cidrv4(), z.cidrv6()]).safeParse(value).success,
  'Enter a range such as 10.0.0.0/24 or 2001:db8::/64.',
)

const ipv6Mode = (label: string, help: string) =>
  field(oneOf(['slaac', 'dhcpv6-stateful', 'dhcpv6-stateless']).optional(), {
    label,
    help,
    section: 'IPv6',
    effect: 'replace',
  })

const pool = z.strictObject({
  start: field(ip(), { label: 'From', format: 'code' }),
  end: field(ip(), { label: 'To', format: 'code' }),
})

export const subnet = defineKind({
  name: 'subnet',
  label: 'subnet',
  plural: 'subnets',
  summary: 'A subnet is a range of addresses on a network.',
  service: 'network',
  provider: { pulumi: 'networking/subnet:Subnet', terraform: 'networking_subnet_v2' },
  group: 'Network',
  inputs: z.strictObject({
    name,
    networkId,
    cidr: field(text(64, RANGE), {
      label: 'Range',
      placeholder: '10.0.0.0/24',
      effect: 'replace',
      format: 'code',
      unlisted: true,
    }),
    dnsNameservers: field(list(ip(), 20).optional(), {
      label: 'DNS servers',
      help: 'Instances ask them in this order. With none, they use the cloud’s.',
      effect: 'inPlace',
      format: 'code',
    }),
    gatewayIp: field(ip().optional(), {
      label: 'Gateway',
      help: 'Where a router will answer. By default, the first address of the range.',
      section: 'Gateway and DHCP',
      effect: 'inPlace',
      chosenBy: 'cloud',
      format: 'code',
      unlisted: true,
    }),
    noGateway: field(flag().optional(), {
      label: 'Without a gateway',
      help: 'Instances get no default route from this subnet.',
      section: 'Gateway and DHCP',
      effect: 'inPlace',
      default: false,
    }),
    enableDhcp: field(flag().optional(), {
      label: 'DHCP',
      help: 'Tells instances their address, gateway and DNS servers.',
      section: 'Gateway and DHCP',
      effect: 'inPlace',
      default: true,
    }),
    allocationPools: field(list(pool, 100).optional(), {
      label: 'Address pools',
      help: 'Where new ports get their addresses. By default, all of the range but the gateway.',
      section: 'Gateway and DHCP',
      effect: 'inPlace',
      chosenBy: 'cloud',
      unordered: true,
    }),
    ipVersion: field(
      integer(4, 6)
        .refine((value) => value !== 5, 'Enter 4 or 6.')
        .optional(),
      {
        label: 'IP version',
        placeholder: 'That of the range',
        section: 'IPv6',
        effect: 'replace',
        chosenBy: 'cloud',
      },
    ),
    ipv6AddressMode: ipv6Mode('Address mode', 'How instances get their addresses.'),
    ipv6RaMode: ipv6Mode('Advertisement mode', 'What the router announces. Unset, that is left to another.'),
    ...notes,
  }),
  outputs: z.object({
    cidr: output.code('Range'),
    gatewayIp: output.code('Gateway'),
    networkId: output.text('Network', { ref: { kind: 'network' } }),
    routable: field(z.boolean().nullable(), { label: 'Open to this project’s routers', unlisted: true }),
    ...history,
  }),
  columns: ['cidr', 'gatewayIp', 'networkId'],
  related: [{ title: 'Router interfaces', kind: 'routerInterface', field: 'subnetId' }],
})
