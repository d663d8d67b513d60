/** What each input of Neutron's kinds must put on the wire. `compute-inputs.test.ts` explains the rows. */
import { expect } from 'vitest'

export async function furnishNetworking({ openstack: { neutron } }) {
  const make = async (noun, fields) => (await neutron(`/${noun}s`, { [noun]: fields }))[noun].id
  const [yard, shed] = [await make('network', { name: 'yard' }), await make('network', { name: 'shed' })]
  const subnet = (name, cidr) => make('subnet', { name, cidr, network_id: yard, ip_version: 4 })
  await subnet('north', '10.50.0.0/24')
  await make('router', { name: 'hub' })
  return {
    yard,
    shed,
    south: await subnet('south', '10.51.0.0/24'),
    spoke: await make('router', { name: 'spoke' }),
  }
}

/** Makes the rows of a kind. `replacing` is for an input whose edit makes the resource anew. */
function rowsOf(noun) {
  const replacing = (inputs, fields, before) => ({
    inputs,
    sends: [`POST /${noun}s`, { [noun]: fields }],
    before,
  })
  const row = (inputs, fields, before) => ({
    ...replacing(inputs, fields, before),
    edit: ['PUT ', { [noun]: fields }],
  })
  const common = {
    name: row({ name: 'renamed' }, { name: 'renamed' }),
    description: row({ description: 'For the ${shop}' }, { description: 'For the ${shop}' }),
    tags: {
      inputs: { tags: ['b', 'a'] },
      sends: ['PUT /tags', { tags: ['b', 'a'] }],
      before: { tags: ['old'] },
    },
  }
  const adminStateUp = row({ adminStateUp: 'false' }, { admin_state_up: false })
  return { row, replacing, common, adminStateUp }
}

function networkRows() {
  const { row, common, adminStateUp } = rowsOf('network')
  return {
    ...common,
    adminStateUp,
    mtu: row({ mtu: '1400' }, { mtu: 1400 }),
    portSecurityEnabled: row({ portSecurityEnabled: false }, { port_security_enabled: false }),
    shared: row({ shared: true }, { shared: true }),
    external: row({ external: true }, { 'router:external': true }),
  }
}

function subnetRows(ids) {
  const { row, replacing, common } = rowsOf('subnet')
  const pools = (start, end) => ({ allocationPools: [{ start, end }] })
  const pool = (start, end) => row(pools(start, end), { allocation_pools: [{ start, end }] })
  const cidr = '2001:DB8:0:0::/64'
  return {
    ...common,
    networkId: replacing({ networkId: 'yard' }, { network_id: ids.yard }),
    cidr: replacing({ cidr: '10.61.0.7/24' }, { cidr: '10.61.0.0/24', ip_version: 4 }),
    ipVersion: replacing({ cidr, ipVersion: '6' }, { cidr: '2001:db8::/64', ip_version: 6 }),
    ipv6AddressMode: replacing({ cidr, ipv6AddressMode: 'SLAAC' }, { ipv6_address_mode: 'slaac' }),
    ipv6RaMode: replacing({ cidr, ipv6RaMode: 'slaac' }, { ipv6_ra_mode: 'slaac' }),
    gatewayIp: row(
      { gatewayIp: '10.60.0.254' },
      { gateway_ip: '10.60.0.254' },
      pools('10.60.0.5', '10.60.0.9'),
    ),
    noGateway: row({ noGateway: true }, { gateway_ip: null }),
    enableDhcp: row({ enableDhcp: false }, { enable_dhcp: false }),
    dnsNameservers: row(
      { dnsNameservers: ['192.0.2.9', '192.0.2.1'] },
      { dns_nameservers: ['192.0.2.9', '192.0.2.1'] },
    ),
    'allocationPools.start': pool('10.60.0.100', '10.60.0.254'),
    'allocationPools.end': pool('10.60.0.2', '10.60.0.99'),
  }
}

function routerRows(ids) {
  const { row, common, adminStateUp } = rowsOf('router')
  const outside = { externalNetworkId: 'public' }
  return {
    ...common,
    adminStateUp,
    externalNetworkId: row(outside, { external_gateway_info: { network_id: ids.external } }),
    enableSnat: row(
      { ...outside, enableSnat: false },
      { external_gateway_info: { enable_snat: false } },
      outside,
    ),
  }
}

function portRows(ids) {
  const { row, replacing, common, adminStateUp } = rowsOf('port')
  const pair = (given, sent) => row({ allowedAddressPairs: [given] }, { allowed_address_pairs: [sent] })
  return {
    ...common,
    adminStateUp,
    networkId: replacing({ networkId: 'back' }, { network_id: ids.back }),
    macAddress: replacing({ macAddress: 'FA-16-3E-00-00-0A' }, { mac_address: 'fa:16:3e:00:00:0a' }),
    'fixedIps.subnetId': row(
      { fixedIps: [{ subnetId: 'south' }] },
      { fixed_ips: [{ subnet_id: ids.south }] },
    ),
    'fixedIps.ipAddress': row(
      { fixedIps: [{ ipAddress: '10.50.0.77' }] },
      { fixed_ips: [{ ip_address: '10.50.0.77' }] },
    ),
    securityGroupIds: row({ securityGroupIds: ['firewall'] }, { security_groups: [ids.firewall] }),
    noSecurityGroups: row({ noSecurityGroups: true }, { security_groups: [] }),
    portSecurityEnabled: row({ portSecurityEnabled: false }, { port_security_enabled: false }),
    'allowedAddressPairs.ipAddress': pair({ ipAddress: '2001:DB8::/64' }, { ip_address: '2001:db8::/64' }),
    'allowedAddressPairs.macAddress': pair(
      { ipAddress: '10.50.0.5', macAddress: 'FA:16:3E:00:00:0B' },
      { mac_address: 'fa:16:3e:00:00:0b' },
    ),
  }
}

export function networkCases(ids) {
  const add = (router, body) => [`PUT ${router}/add_router_interface`, body]
  return {
    network: { base: { name: 'made' }, cases: networkRows() },
    subnet: { base: { name: 'made', networkId: 'shed', cidr: '10.60.0.0/24' }, cases: subnetRows(ids) },
    router: { base: { name: 'made' }, cases: routerRows(ids) },
    port: { base: { name: 'made', networkId: 'yard' }, cases: portRows(ids) },
    routerInterface: {
      base: { routerId: 'hub', subnetId: 'north' },
      cases: {
        routerId: { inputs: { routerId: 'spoke' }, sends: add(ids.spoke, { subnet_id: expect.any(String) }) },
        subnetId: { inputs: { subnetId: 'south' }, sends: add('', { subnet_id: ids.south }) },
      },
    },
  }
}

export const networkBehaviours = (app) => ({
  // No row can say this, since the port goes with its interface.
  async 'routerInterface.portId'() {
    const port = await app.create('port', { name: 'leg', networkId: 'yard' })
    const inputs = { routerId: 'hub', portId: 'leg' }
    expect(await app.create('routerInterface', inputs)).toBe(port)
    await app.expectSettled('routerInterface', port, inputs)
    await app.remove('routerInterface', port)
    expect(await app.read('port', port)).toMatchObject({ status: 404 })
    expect((await app.send('/drift')).items.filter(({ id }) => id === port)).toEqual([])
  },
})
