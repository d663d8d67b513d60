import { create } from './changes.ts'

const networkId = { $ref: 'net' }
const subnetId = { $ref: 'v4' }

/** One of each of Neutron's kinds, spelled otherwise than Neutron does, and listed before what it waits for. */
export const NETWORKING = [
  create('port', { name: 'plain', networkId }, 'plain'),
  create(
    'port',
    {
      name: 'vip',
      networkId,
      fixedIps: [{ subnetId, ipAddress: '10.70.0.5' }],
      noSecurityGroups: true,
      allowedAddressPairs: [
        { ipAddress: '10.70.0.64/28' },
        { ipAddress: '2001:DB8:0::9', macAddress: 'FA:16:3E:00:00:09' },
      ],
    },
    'vip',
  ),
  create('network', { name: 'shop', description: 'Café <b>', mtu: '1400', tags: ['blue'] }, 'net'),
  create(
    'subnet',
    {
      name: 'shop-v4',
      networkId,
      cidr: '10.70.0.9/24',
      gatewayIp: '10.70.0.254',
      dnsNameservers: ['192.0.2.9', '192.0.2.1'],
      allocationPools: [
        { start: '10.70.0.100', end: '10.70.0.199' },
        { start: '10.70.0.20', end: '10.70.0.29' },
      ],
    },
    'v4',
  ),
  create(
    'subnet',
    { networkId, cidr: '2001:DB8:0:70:0::/64', ipv6AddressMode: 'slaac', ipv6RaMode: 'slaac' },
    'v6',
  ),
  create('router', { name: 'edge', externalNetworkId: 'public', tags: ['blue'] }, 'router'),
  create('routerInterface', { routerId: { $ref: 'router' }, subnetId }, 'leg'),
]
