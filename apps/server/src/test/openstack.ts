/** The demo cloud's own APIs, around Sextant and the proxy. */

export async function signInToCloud(authUrl, projectId) {
  const user = { name: 'admin', password: 'demo', domain: { name: 'Default' } }
  const auth = {
    identity: { methods: ['password'], password: { user } },
    scope: { project: { id: projectId } },
  }
  const headers = { 'Content-Type': 'application/json' }
  const reply = await fetch(`${authUrl}/auth/tokens`, {
    method: 'POST',
    headers,
    body: JSON.stringify({ auth }),
  })
  const { catalog } = (await reply.json()).token
  headers['X-Auth-Token'] = reply.headers.get('X-Subject-Token')

  function service(type, suffix = '', more = {}) {
    return async (path, body, method = body ? 'POST' : 'GET') => {
      const base = catalog.find((each) => each.type === type).endpoints[0].url.replace(/\/$/, '') + suffix
      const response = await fetch(base + path, {
        method,
        headers: { ...headers, ...more },
        body: JSON.stringify(body),
      })
      const text = await response.text()
      if (!response.ok) throw new Error(`${method} ${path} answered ${response.status}: ${text}`)
      return text.startsWith('{') ? JSON.parse(text) : undefined
    }
  }
  return {
    nova: service('compute', '', { 'OpenStack-API-Version': 'compute latest' }),
    keystone: service('identity'),
    neutron: service('network', '/v2.0'),
    glance: service('image', '/v2'),
    cinder: service('volumev3'),
    heat: service('orchestration'),
    magnum: service('container-infra', '', { 'OpenStack-API-Version': 'container-infra latest' }),
  }
}

export const PUBLIC_KEY = 'ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAcHBwcHBwcHBwcHBwcHBwcHBwcHBwcHBwcHBwcHBwcH'

/** Gives a project the things that inputs refer to, and room for many instances. Returns their ids. */
export async function furnish({ projectId, openstack: { nova, neutron, glance, cinder } }) {
  const make = async (service, path, noun, fields) => (await service(path, { [noun]: fields }))[noun].id
  const network = async (name, ...ranges) => {
    const id = await make(neutron, '/networks', 'network', { name })
    for (const cidr of ranges) {
      const ip_version = cidr.includes(':') ? 6 : 4
      const subnet_id = await make(neutron, '/subnets', 'subnet', { network_id: id, ip_version, cidr })
      if (ip_version === 4) await neutron(`/routers/${router}/add_router_interface`, { subnet_id }, 'PUT')
    }
    return id
  }
  const volume = (name, fields) => make(cinder, '/volumes', 'volume', { name, size: 1, ...fields })
  const image = async (name) => (await glance(`/images?name=${name}`)).images[0].id

  await nova(`/os-quota-sets/${projectId}`, { quota_set: { instances: -1, cores: -1, ram: -1 } }, 'PUT')
  await nova('/os-keypairs', { keypair: { name: 'laptop', public_key: PUBLIC_KEY } })
  const external = (await neutron('/networks?name=public')).networks[0].id
  const router = await make(neutron, '/routers', 'router', {
    external_gateway_info: { network_id: external },
  })
  const [cirros, front] = [await image('cirros'), await network('front', '10.40.0.0/24')]
  const data = await volume('data')
  return {
    external,
    front,
    back: await network('back', '10.41.0.0/24'),
    dual: await network('dual', '10.42.0.0/24', 'fd00:42::/64'),
    port: await make(neutron, '/ports', 'port', { name: 'spare', network_id: front }),
    firewall: await make(neutron, '/security-groups', 'security_group', { name: 'firewall' }),
    cirros,
    coreos: await image('fedora-coreos'),
    data,
    shared: await volume('shared', { volume_type: 'multiattach' }),
    bootable: await volume('bootable', { imageRef: cirros }),
    snapshot: await make(cinder, '/snapshots', 'snapshot', { name: 'earlier', volume_id: data }),
  }
}

/** The least that an instance needs in a furnished project. */
export const INSTANCE = {
  name: 'web',
  imageName: 'cirros',
  flavorName: 'm1.tiny',
  networks: [{ name: 'front' }],
}
