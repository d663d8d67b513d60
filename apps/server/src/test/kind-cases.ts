/** What each input of compute's other kinds must put on the wire. `compute-inputs.test.ts` explains the rows. */
import { instanceCases, SEEN_LIVE } from './instance-cases.ts'
import { furnishNetworking, networkCases } from './network-cases.ts'
import { furnish, INSTANCE, PUBLIC_KEY } from './openstack.ts'
import { storageCases } from './storage-cases.ts'

/** Makes the rows of one call, whose body has the one key `noun`. */
const through = (call, noun) => (inputs, fields, edit) => ({
  inputs,
  sends: [call, { [noun]: fields }],
  edit,
})

function flavorCases() {
  const row = through('POST /flavors', 'flavor')
  return {
    name: row({ name: 'renamed' }, { name: 'renamed' }),
    vcpus: row({ vcpus: 3 }, { vcpus: 3, 'os-flavor-access:is_public': false }),
    ram: row({ ram: 768 }, { ram: 768 }),
    disk: row({ disk: 0 }, { disk: 0 }),
    isPublic: row({ isPublic: true }, { 'os-flavor-access:is_public': true }),
    ephemeral: row({ ephemeral: 4 }, { 'OS-FLV-EXT-DATA:ephemeral': 4 }),
    swap: row({ swap: 256 }, { swap: 256 }),
    rxTxFactor: row({ rxTxFactor: 1.5 }, { rxtx_factor: 1.5 }),
    extraSpecs: through('POST /os-extra_specs', 'extra_specs')(
      { extraSpecs: { tier: 'gold' } },
      { tier: 'gold' },
    ),
  }
}

function quotaCases(ids) {
  const limits = (call, noun, names) =>
    Object.entries(names).map(([input, wire], index) => [
      input,
      {
        ...through(call, noun)({ [input]: 3100 + index }, { [wire]: 3100 + index }),
        before: { [input]: 3000 },
      },
    ])
  return Object.fromEntries([
    [
      'projectId',
      through(`PUT /os-quota-sets/${ids.other}`, 'quota_set')(
        { projectId: 'other', cores: 77 },
        { cores: 77 },
      ),
    ],
    ...limits(`PUT /os-quota-sets/${ids.staging}`, 'quota_set', {
      instances: 'instances',
      cores: 'cores',
      keyPairs: 'key_pairs',
      metadataItems: 'metadata_items',
      serverGroups: 'server_groups',
      serverGroupMembers: 'server_group_members',
      injectedFiles: 'injected_files',
      injectedFileContentBytes: 'injected_file_content_bytes',
      injectedFilePathBytes: 'injected_file_path_bytes',
      fixedIps: 'fixed_ips',
    }),
    [
      'ram',
      {
        ...through(`PUT /os-quota-sets/${ids.staging}`, 'quota_set')({ ram: -1 }, { ram: -1 }),
        before: { ram: 90_000 },
      },
    ],
    ...limits(`PUT /quotas/${ids.staging}`, 'quota', {
      floatingIps: 'floatingip',
      securityGroups: 'security_group',
      securityGroupRules: 'security_group_rule',
    }),
  ])
}

function securityGroupCases(ids) {
  const row = (inputs) =>
    through('POST /security-groups', 'security_group')(inputs, inputs, ['PUT ', { security_group: inputs }])
  const rule = (given, sent) =>
    through('POST /security-group-rules', 'security_group_rule')(
      { rules: [{ ipProtocol: 'tcp', fromPort: 80, toPort: 90, ...given }] },
      sent,
    )
  return {
    name: row({ name: 'renamed' }),
    description: row({ description: 'For the shop' }),
    'rules.direction': rule({ direction: 'egress' }, { direction: 'egress', port_range_min: 80 }),
    'rules.ipProtocol': rule({ ipProtocol: 'UDP' }, { direction: 'ingress', protocol: 'udp' }),
    'rules.fromPort': rule({ ipProtocol: 'icmp', fromPort: 0, toPort: -1 }, { port_range_min: 0 }),
    'rules.toPort': rule({ toPort: 443 }, { port_range_min: 80, port_range_max: 443 }),
    'rules.cidr': rule({ cidr: '2001:DB8::/64' }, { ethertype: 'IPv6', remote_ip_prefix: '2001:db8::/64' }),
    'rules.fromGroupId': rule({ fromGroupId: 'firewall' }, { remote_group_id: ids.firewall }),
    'rules.ethertype': rule({ ethertype: 'IPv6', fromGroupId: 'firewall' }, { ethertype: 'IPv6' }),
  }
}

/** What the rows refer to, beyond the usual furniture. */
export async function furnishForCases(app) {
  const ids = await furnish(app)
  const { nova, neutron } = app.openstack
  const flavor = async (name, more) =>
    (await nova('/flavors', { flavor: { name, vcpus: 1, ram: 512, disk: 1, ...more } })).flavor.id
  const floatingIp = async () => {
    const { floatingip } = await neutron('/floatingips', {
      floatingip: { floating_network_id: ids.external },
    })
    return { id: floatingip.id, address: floatingip.floating_ip_address }
  }
  const project = async (name) => (await app.send(`/resources/project?id=${name}`)).items[0].id
  const frontPort = async (id) =>
    (await neutron(`/ports?device_id=${id}&network_id=${ids.front}`)).ports[0].id

  const outside = (await neutron('/networks', { network: { name: 'outside', 'router:external': true } }))
    .network.id
  await neutron('/subnets', { subnet: { network_id: outside, ip_version: 4, cidr: '198.51.100.0/24' } })
  await flavor('roomy', { swap: 512, 'OS-FLV-EXT-DATA:ephemeral': 2 })
  const networks = [{ name: 'front' }, { name: 'back', fixedIpV4: '10.41.0.10' }]
  const host = await app.create('instance', { ...INSTANCE, name: 'host', networks })
  const peer = await app.create('instance', { ...INSTANCE, name: 'peer' })
  const server_group = { name: 'apart', policy: 'soft-anti-affinity' }
  return {
    ...ids,
    ...(await furnishNetworking(app)),
    outside,
    host,
    peer,
    hostPort: await frontPort(host),
    peerPort: await frontPort(peer),
    first: await floatingIp(),
    second: await floatingIp(),
    secretA: await flavor('secret-a', { 'os-flavor-access:is_public': false }),
    secretB: await flavor('secret-b', { 'os-flavor-access:is_public': false }),
    group: (await nova('/os-server-groups', { server_group })).server_group.id,
    staging: await project('staging'),
    other: await project('other'),
  }
}

export function kindCases(ids) {
  const group = through('POST /os-server-groups', 'server_group')
  const keypair = through('POST /os-keypairs', 'keypair')
  const associate = (id) => through(`PUT /floatingips/${id}`, 'floatingip')
  const nic = (id) => through(`POST /servers/${id}/os-interface`, 'interfaceAttachment')
  const volume = (id) => through(`POST /servers/${id}/os-volume_attachments`, 'volumeAttachment')
  const access = (id) => through(`POST /flavors/${id}/action`, 'addTenantAccess')
  const otherKey = PUBLIC_KEY.replace(/BwcH$/, 'CAgI')
  return {
    ...storageCases(ids),
    ...networkCases(ids),
    instance: { base: INSTANCE, cases: instanceCases(ids) },
    flavor: { base: { name: 'custom', vcpus: 1, ram: 512, disk: 1 }, cases: flavorCases() },
    quotaSet: { base: { projectId: 'staging', serverGroups: 50 }, cases: quotaCases(ids) },
    securityGroup: { base: { name: 'web' }, cases: securityGroupCases(ids) },
    flavorAccess: {
      base: { flavorId: 'secret-a', tenantId: 'staging' },
      cases: {
        flavorId: access(ids.secretB)({ flavorId: 'secret-b' }, { tenant: ids.staging }),
        tenantId: access(ids.secretA)({ tenantId: 'other' }, { tenant: ids.other }),
      },
    },
    floatingIp: {
      base: { pool: 'public' },
      cases: {
        pool: through('POST /floatingips', 'floatingip')(
          { pool: 'outside' },
          { floating_network_id: ids.outside },
        ),
      },
    },
    floatingIpAssociate: {
      base: { floatingIp: ids.first.address, instanceId: 'host' },
      cases: {
        floatingIp: associate(ids.second.id)({ floatingIp: ids.second.address }, { port_id: ids.hostPort }),
        instanceId: associate(ids.first.id)({ instanceId: 'peer' }, { port_id: ids.peerPort }),
        fixedIp: associate(ids.first.id)({ fixedIp: '10.41.0.10' }, { fixed_ip_address: '10.41.0.10' }),
      },
    },
    interfaceAttach: {
      base: { instanceId: 'host', networkId: 'front' },
      cases: {
        instanceId: nic(ids.peer)({ instanceId: 'peer' }, { net_id: ids.front }),
        networkId: nic(ids.host)({ networkId: 'back' }, { net_id: ids.back }),
        fixedIp: nic(ids.host)(
          { fixedIp: '10.40.0.202' },
          { fixed_ips: [{ ip_address: '10.40.0.202' }] },
          SEEN_LIVE,
        ),
        portId: nic(ids.host)({ portId: 'spare', networkId: undefined }, { port_id: ids.port }),
      },
    },
    keypair: {
      base: { name: 'desk', publicKey: PUBLIC_KEY },
      cases: {
        name: keypair({ name: 'me@desk.home' }, { name: 'me@desk.home' }),
        publicKey: keypair({ publicKey: otherKey }, { public_key: otherKey }),
      },
    },
    serverGroup: {
      base: { name: 'spread', policies: 'anti-affinity' },
      cases: {
        name: group({ name: 'renamed' }, { name: 'renamed' }),
        policies: group({ policies: ['Soft-Affinity'] }, { policy: 'soft-affinity' }),
        'rules.maxServerPerHost': group(
          { rules: { maxServerPerHost: 3 } },
          { rules: { max_server_per_host: 3 } },
        ),
      },
    },
    volumeAttach: {
      base: { instanceId: 'host', volumeId: 'data' },
      cases: {
        instanceId: volume(ids.peer)({ instanceId: 'peer' }, { volumeId: ids.data }),
        volumeId: volume(ids.host)({ volumeId: 'bootable' }, { volumeId: ids.bootable }),
        device: volume(ids.host)({ device: '/dev/vdf' }, { device: '/dev/vdf' }),
      },
    },
  }
}
