/** Arranges the rows of a project's lists: outside, then routers, then networks, then servers. */
import { type Address, describeStatus, type Row } from '@sextant/resources'

import { groupBy } from '../util/group-by.ts'
import { byName, type Grouping, groupServers, type Server } from './groups.ts'

export const MAP_KINDS = [
  'instance',
  'network',
  'subnet',
  'router',
  'routerInterface',
  'floatingIp',
  'volume',
  'cluster',
] as const

/** Any list may be empty because its service is down. `port` is needed only where names do not tell networks apart. */
export type Rows = Record<(typeof MAP_KINDS)[number] | 'port', Row[]>

export interface Lane extends Grouping {
  key: string
  name: string
  /** Absent where only Nova tells of the network, and for the servers that are on none. */
  network?: Row
  subnets: Row[]
  /** Besides the router that it is drawn under. */
  otherRouters: Row[]
  total: number
}

export interface Branch {
  /** Absent for networks that need none, or have none. */
  router?: Row
  lanes: Lane[]
}

export interface Zone {
  /** The external network. Absent for what has no way out. */
  outside?: Row
  branches: Branch[]
  /** Those that lead to no server on the map. */
  floatingIps: Row[]
}

export interface Topology {
  zones: Zone[]
  /** These three have nothing on the map to stand beside. */
  volumes: Row[]
  floatingIps: Row[]
  clusters: Row[]
}

const NO_NETWORK = 'none'

const listOf = <Item>(value: unknown) => (Array.isArray(value) ? (value as Item[]) : [])
const indexBy = (rows: Row[], field: string) => new Map(groupBy(rows, (row) => row[field]))

/** Nova names a server's networks, and gives no ids. */
export function needsPorts(networks: Row[]): boolean {
  return new Set(networks.map(({ name }) => name)).size < networks.length
}

function matcher(filter: string) {
  const words = filter.toLowerCase().split(/\s+/).filter(Boolean)
  return (texts: () => unknown[]) => {
    if (words.length === 0) return true
    const text = texts().flat().join('\n').toLowerCase()
    return words.every((word) => text.includes(word))
  }
}

const wordsOf = (row?: Row) =>
  row ? [row.name, row.id, row.status, describeStatus(row.status ?? '').label] : []

/** The servers of each lane, by the lane's key. */
function placeServers(rows: Rows, clusterOf: Map<string, Row>) {
  const networks = indexBy(rows.network, 'name')
  const ports = indexBy(rows.port, 'instanceId')
  const floatingIps = indexBy(rows.floatingIp, 'instanceId')
  const attachments = rows.volume.flatMap((row) => listOf<string>(row.attachedTo).map((id) => ({ id, row })))
  const volumes = new Map(groupBy(attachments, ({ id }) => id))

  function laneOf(instance: Row, { network: name, address }: Address): string {
    const [first, twin] = networks.get(name) ?? []
    const port = ports.get(instance.id)?.find(({ fixedIps }) => listOf(fixedIps).includes(address))
    const found = twin ? networks.get(name)?.find(({ id }) => id === port?.networkId) : first
    return found?.id ?? `named ${name}`
  }

  const placed = rows.instance.flatMap((row) => {
    const fixed = listOf<Address>(row.addresses).filter(({ type }) => type === 'fixed')
    const places = groupBy(fixed, (address) => laneOf(row, address))
    return (places.length > 0 ? places : [[NO_NETWORK, []] as [string, Address[]]]).map(([key, here]) => {
      const server: Server = {
        row,
        cluster: clusterOf.get(row.id),
        volumes: volumes.get(row.id)?.map((each) => each.row) ?? [],
        floatingIps: floatingIps.get(row.id) ?? [],
        addresses: here.map(({ address }) => address),
        elsewhere: [...new Set(fixed.filter((each) => !here.includes(each)).map(({ network }) => network))],
      }
      return { key, name: here[0]?.network ?? '', server }
    })
  })
  return new Map(groupBy(placed, ({ key }) => key))
}

/** The routers of each network, first those that lead outside. */
function routersByNetwork(rows: Rows): Map<unknown, Row[]> {
  const interfaces = indexBy(rows.routerInterface, 'routerId')
  const joins = rows.router
    .toSorted((a, b) => Number(!a.externalNetworkId) - Number(!b.externalNetworkId) || byName(a, b))
    .flatMap((router) => (interfaces.get(router.id) ?? []).map(({ networkId: id }) => ({ router, id })))
  return new Map(
    groupBy(joins, ({ id }) => id).map(([id, some]) => [id, [...new Set(some.map(({ router }) => router))]]),
  )
}

/** `clusterOf`: by instance id. A filter keeps what has all its words, or lies in something that has. */
export function arrange(rows: Rows, clusterOf: Map<string, Row>, filter = ''): Topology {
  const matches = matcher(filter)
  const keep = (some: Row[]) => some.filter((row) => matches(() => wordsOf(row))).toSorted(byName)
  const placed = placeServers(rows, clusterOf)
  const routersOf = routersByNetwork(rows)
  const subnetsOf = indexBy(rows.subnet, 'networkId')

  function lane(key: string, network?: Row): Lane[] {
    const all = placed.get(key) ?? []
    const name = network?.name ?? all[0]?.name ?? ''
    const subnets = subnetsOf.get(key) ?? []
    const routers = routersOf.get(key) ?? []
    const own = [
      name,
      ...[...subnets, ...routers].map((each) => each.name),
      ...subnets.map(({ cidr }) => cidr),
    ]
    const servers = all
      .map(({ server }) => server)
      .filter(({ row, cluster, addresses, volumes, floatingIps }) =>
        matches(() => [
          own,
          wordsOf(row),
          cluster?.name,
          addresses,
          [...volumes, ...floatingIps].map((each) => each.name),
        ]),
      )
    if (servers.length === 0 && !matches(() => own)) return []
    return [
      {
        key,
        name,
        network,
        subnets,
        otherRouters: routers.slice(1),
        total: servers.length,
        ...groupServers(servers),
      },
    ]
  }

  const networks = rows.network.toSorted(byName)
  const externals = networks.filter(({ external }) => external)
  const inner = new Map(
    groupBy(
      networks.filter(({ external }) => !external),
      ({ id }) => routersOf.get(id)?.[0],
    ),
  )
  const lanesUnder = (router?: Row) => (inner.get(router) ?? []).flatMap((each) => lane(each.id, each))
  const routed = (outside?: Row): Branch[] =>
    rows.router
      .filter((router) => externals.find(({ id }) => id === router.externalNetworkId) === outside)
      .toSorted(byName)
      .map((router) => ({ router, lanes: lanesUnder(router) }))
      .filter(({ router, lanes }) => lanes.length > 0 || matches(() => wordsOf(router)))
  const direct = (lanes: Lane[]): Branch[] => (lanes.length > 0 ? [{ lanes }] : [])

  const shown = new Set<unknown>(rows.instance.map(({ id }) => id))
  const spare = keep(rows.floatingIp.filter(({ instanceId }) => !shown.has(instanceId)))
  const poolOf = (ip: Row) => externals.find(({ name }) => name === ip.pool)
  const known = new Set(networks.map(({ id }) => id))
  const strays = [...placed.keys()].filter((key) => !known.has(key)).toSorted()
  const zones: Zone[] = [
    ...externals.map((outside) => ({
      outside,
      branches: [...routed(outside), ...direct(placed.has(outside.id) ? lane(outside.id, outside) : [])],
      floatingIps: spare.filter((ip) => poolOf(ip) === outside),
    })),
    {
      branches: [...routed(), ...direct([...lanesUnder(), ...strays.flatMap((key) => lane(key))])],
      floatingIps: [],
    },
  ]
  const seated = new Set(rows.instance.map(({ id }) => clusterOf.get(id)?.id))
  return {
    zones: zones.filter(
      ({ outside, branches, floatingIps }) =>
        branches.length + floatingIps.length > 0 || (outside && matches(() => [outside.name])),
    ),
    volumes: keep(rows.volume.filter(({ attachedTo }) => !listOf(attachedTo).some((id) => shown.has(id)))),
    floatingIps: spare.filter((ip) => !poolOf(ip)),
    clusters: keep(rows.cluster.filter(({ id }) => !seated.has(id))),
  }
}

export const isOffNetwork = ({ key }: Lane) => key === NO_NETWORK
