/** OpenStack's own APIs over plain fetch. It shares no code with Sextant, so it can judge what Sextant did. */
import { type Account, authUrl, ONE_USE, REGION } from './environment.ts'
import { until } from './until.ts'

export interface Named {
  id: string
  name: string
}

export interface NovaServer extends Named {
  status: string
  flavor: { original_name: string }
  image: { id: string }
  key_name: string | null
  metadata: Record<string, string>
  tags: string[]
  config_drive: string
  addresses: Record<string, { addr: string }[]>
  security_groups?: { name: string }[]
  fault?: { message: string }
  locked: boolean
  accessIPv4: string
  'OS-EXT-AZ:availability_zone': string
  'OS-EXT-STS:task_state': string | null
  /** Only an administrator sees it. */
  'OS-EXT-SRV-ATTR:user_data'?: string | null
}

export interface NovaKeypair {
  name: string
  public_key: string
  fingerprint: string
}

export interface NeutronPort extends Named {
  mac_address: string
  network_id: string
  device_id: string
  fixed_ips: { ip_address: string; subnet_id: string }[]
  security_groups: string[]
}

export interface NeutronFloatingIp {
  id: string
  floating_ip_address: string
  fixed_ip_address: string | null
  port_id: string | null
}

export interface CinderVolume extends Named {
  status: string
  size: number
  attachments: { server_id: string }[]
}

export interface MagnumCluster {
  uuid: string
  name: string
  status: string
  api_address: string | null
  cluster_template_id: string
  node_count: number
  master_count: number
  keypair: string | null
  labels: Record<string, string>
}

interface Token {
  catalog: { type: string; endpoints: { interface: string; region_id: string; url: string }[] }[]
}

interface Reply {
  status: number
  text: string
}

/**
 * Magnum stores a cluster before its node groups and removes it after them, and in between cannot show it.
 * It also marks either as deleted a moment before it removes it.
 */
const isMagnumMidway = ({ text }: Reply) =>
  /Invalid input for field\/attribute (master|node)_count|"status": ?"DELETE_COMPLETE"/.test(text)

/** One service. `T` is the caller's word for the shape of the reply. */
class Service {
  constructor(
    private readonly base: string,
    private readonly headers: Record<string, string>,
    /** Knows the replies that catch the service between two of its own writes. A read waits those out. */
    private readonly isMidway?: (reply: Reply) => boolean,
  ) {}

  private async exchange(method: string, path: string, body?: unknown): Promise<Reply> {
    const response = await fetch(this.base + path, {
      method,
      headers: {
        Accept: 'application/json',
        'Content-Type': 'application/json',
        ...ONE_USE,
        ...this.headers,
      },
      body: JSON.stringify(body),
    })
    return { status: response.status, text: await response.text() }
  }

  private async send<T>(method: string, path: string, body?: unknown, tolerated?: number): Promise<T> {
    const { status, text } = await until(
      `${path} to be readable`,
      () => this.exchange(method, path, body),
      (reply) => method !== 'GET' || !this.isMidway?.(reply),
    )
    if (status === tolerated) return undefined as T
    if (status >= 300) throw new Error(`${method} ${this.base}${path} answered ${status}: ${text}`)
    return (text.startsWith('{') ? JSON.parse(text) : undefined) as T
  }

  get = <T>(path: string) => this.send<T>('GET', path)
  /** Like `get`, with undefined for a 404. */
  find = <T>(path: string) => this.send<T | undefined>('GET', path, undefined, 404)
  post = <T>(path: string, body: unknown) => this.send<T>('POST', path, body)
  put = <T>(path: string, body?: unknown) => this.send<T>('PUT', path, body)
  patch = <T>(path: string, body: unknown) => this.send<T>('PATCH', path, body)
  delete = (path: string) => this.send<void>('DELETE', path, undefined, 404)

  async waitUntilGone(path: string): Promise<void> {
    const read = () => this.exchange('GET', path)
    // Only a 404 counts: Magnum answers 400 for a cluster that it has half removed.
    await until(`${path} to go`, read, ({ status }) => status === 404)
  }

  /** Posts `{[noun]: fields}` and unwraps the reply. */
  async create<T = Named>(path: string, noun: string, fields: object): Promise<T> {
    return (await this.post<Record<string, unknown>>(path, { [noun]: fields }))[noun] as T
  }

  async list<T = Named>(path: string, plural: string): Promise<T[]> {
    return (await this.get<Record<string, unknown>>(path))[plural] as T[]
  }
}

export function only<T>(items: T[]): T {
  const [item] = items
  if (item === undefined || items.length > 1) throw new Error(`Expected one item: ${JSON.stringify(items)}`)
  return item
}

export class Witness {
  readonly keystone: Service
  readonly nova: Service
  readonly neutron: Service
  readonly glance: Service
  readonly cinder: Service
  readonly magnum: Service
  readonly heat: Service

  private constructor(
    readonly token: string,
    { catalog }: Token,
  ) {
    const service = (
      type: RegExp,
      suffix: string,
      version?: string,
      isMidway?: (reply: Reply) => boolean,
    ) => {
      const endpoints = catalog.find((each) => type.test(each.type))?.endpoints ?? []
      const { url } = only(
        endpoints.filter((each) => each.interface === 'public' && each.region_id === REGION),
      )
      const headers = { 'X-Auth-Token': token, ...(version && { 'OpenStack-API-Version': version }) }
      return new Service(url.replace(/\/$/, '') + suffix, headers, isMidway)
    }
    this.keystone = new Service(authUrl(), { 'X-Auth-Token': token })
    this.nova = service(/^compute$/, '', 'compute 2.79')
    this.neutron = service(/^network$/, '/v2.0')
    this.glance = service(/^image$/, '/v2')
    this.cinder = service(/^(volumev3|block-storage)$/, '')
    this.heat = service(/^orchestration$/, '')
    this.magnum = service(/^container-infra$/, '', 'container-infra 1.10', isMagnumMidway)
  }

  static async signIn({ name, password }: Account, projectName: string): Promise<Witness> {
    const domain = { id: 'default' }
    const identity = { methods: ['password'], password: { user: { name, password, domain } } }
    const response = await fetch(`${authUrl()}/auth/tokens`, {
      method: 'POST',
      headers: { 'Content-Type': 'application/json', ...ONE_USE },
      body: JSON.stringify({ auth: { identity, scope: { project: { name: projectName, domain } } } }),
    })
    const token = response.headers.get('X-Subject-Token')
    if (!token) throw new Error(`Keystone refused ${name}: ${await response.text()}`)
    return new Witness(token, ((await response.json()) as { token: Token }).token)
  }

  async imageId(name: string): Promise<string> {
    return only(await this.glance.list(`/images?name=${name}`, 'images')).id
  }

  async flavorId(name: string): Promise<string> {
    return only((await this.nova.list('/flavors', 'flavors')).filter((each) => each.name === name)).id
  }

  async templateId(name = 'kubernetes'): Promise<string> {
    const templates = await this.magnum.list<{ uuid: string; name: string }>(
      '/clustertemplates',
      'clustertemplates',
    )
    return only(templates.filter((each) => each.name === name)).uuid
  }

  /** Nova marks a server as deleted a moment before it stops listing it. */
  async servers(): Promise<NovaServer[]> {
    const listed = await this.nova.list<NovaServer>('/servers/detail', 'servers')
    return listed.filter(({ status }) => status !== 'DELETED')
  }

  async server(id: string): Promise<NovaServer> {
    return (await this.nova.get<{ server: NovaServer }>(`/servers/${id}`)).server
  }

  ports(serverId: string): Promise<NeutronPort[]> {
    return this.neutron.list(`/ports?device_id=${serverId}`, 'ports')
  }

  async keypairs(): Promise<NovaKeypair[]> {
    const wrapped = await this.nova.list<{ keypair: NovaKeypair }>('/os-keypairs', 'keypairs')
    return wrapped.map((each) => each.keypair)
  }

  clusters(): Promise<MagnumCluster[]> {
    return this.magnum.list('/clusters/detail', 'clusters')
  }

  cluster(id: string): Promise<MagnumCluster> {
    return this.magnum.get(`/clusters/${id}`)
  }

  async createNetwork(name: string, cidr: string): Promise<{ networkId: string; subnetId: string }> {
    const network = await this.neutron.create('/networks', 'network', { name })
    const fields = { name, network_id: network.id, ip_version: 4, cidr }
    const subnet = await this.neutron.create('/subnets', 'subnet', fields)
    return { networkId: network.id, subnetId: subnet.id }
  }

  private async publicNetworkId(): Promise<string> {
    return only(await this.neutron.list('/networks?name=public&router:external=true', 'networks')).id
  }

  /** Joins the subnets to `public`, which a floating IP needs before it can lead to them. */
  async createRouter(...subnetIds: string[]): Promise<Named> {
    const external_gateway_info = { network_id: await this.publicNetworkId() }
    const router = await this.neutron.create('/routers', 'router', { name: 'router', external_gateway_info })
    for (const subnet_id of subnetIds)
      await this.neutron.put(`/routers/${router.id}/add_router_interface`, { subnet_id })
    return router
  }

  /** Allocates from `public`. `fields` are Neutron's own, such as `port_id`. */
  async createFloatingIp(fields: object = {}): Promise<NeutronFloatingIp> {
    const floating_network_id = await this.publicNetworkId()
    return this.neutron.create('/floatingips', 'floatingip', { floating_network_id, ...fields })
  }

  floatingIps(): Promise<NeutronFloatingIp[]> {
    return this.neutron.list('/floatingips', 'floatingips')
  }

  /** Makes a volume of 1 GiB, and waits. `fields` are Cinder's own, such as `volume_type`, and win. */
  async createVolume(name: string, fields: object = {}): Promise<CinderVolume> {
    const { id } = await this.cinder.create('/volumes', 'volume', { name, size: 1, ...fields })
    return this.waitForVolume(id, 'available')
  }

  async volume(id: string): Promise<CinderVolume> {
    return (await this.cinder.get<{ volume: CinderVolume }>(`/volumes/${id}`)).volume
  }

  waitForVolume(id: string, status: string): Promise<CinderVolume> {
    return until(
      `volume ${id} to be ${status}`,
      () => this.volume(id),
      (volume) => volume.status === status,
    )
  }

  /** Boots an m1.tiny of cirros on `private`, and waits. `fields` are Nova's own, and win. */
  async bootServer(name: string, fields: object = {}): Promise<NovaServer> {
    const [imageRef, flavorRef, networks] = await Promise.all([
      this.imageId('cirros'),
      this.flavorId('m1.tiny'),
      this.neutron.list('/networks?name=private', 'networks'),
    ])
    const defaults = { name, imageRef, flavorRef, networks: [{ uuid: networks[0]?.id }] }
    const { id } = await this.nova.create('/servers', 'server', { ...defaults, ...fields })
    return this.waitForServer(id, 'ACTIVE', 'ERROR')
  }

  waitForServer(id: string, ...statuses: string[]): Promise<NovaServer> {
    return until(
      `server ${id} to be ${statuses.join(' or ')}`,
      () => this.server(id),
      (server) => statuses.includes(server.status) && !server['OS-EXT-STS:task_state'],
    )
  }

  async deleteServer(id: string): Promise<void> {
    await this.nova.delete(`/servers/${id}`)
    await this.nova.waitUntilGone(`/servers/${id}`)
  }

  /** Makes a cluster of the template `kubernetes`, and waits. `fields` are Magnum's own, and win. */
  async createCluster(name: string, fields: object = {}): Promise<MagnumCluster> {
    const body = { name, cluster_template_id: await this.templateId(), ...fields }
    const { uuid } = await this.magnum.post<{ uuid: string }>('/clusters', body)
    await this.waitForCluster(uuid)
    return this.cluster(uuid)
  }

  /** Magnum stores a new cluster some time after it answers, so a 404 means "not yet". */
  private async waitForCluster(id: string): Promise<void> {
    await until(
      `cluster ${id} to settle`,
      () => this.magnum.find<MagnumCluster>(`/clusters/${id}`),
      (cluster) => cluster !== undefined && !cluster.status.endsWith('_IN_PROGRESS'),
    )
  }

  async deleteCluster(id: string): Promise<void> {
    await this.magnum.delete(`/clusters/${id}`)
    await this.magnum.waitUntilGone(`/clusters/${id}`)
  }

  /** For an administrator. The limits are Nova's: `instances`, `cores`, `ram`, `key_pairs`… */
  async setQuota(projectId: string, limits: Record<string, number>): Promise<void> {
    await this.nova.put(`/os-quota-sets/${projectId}`, { quota_set: { ...limits, force: true } })
  }
}
