import type { Row } from '@sextant/resources'
import fc from 'fast-check'
import { expect, test } from 'vitest'

import { MOST_SINGLES, SMALLEST_GROUP, stemOf } from './groups.ts'
import { arrange, type Lane, type Rows, type Topology } from './topology.ts'

const row = (id: string, more: object = {}): Row => ({ id, name: id, status: 'ACTIVE', ...more })
const on = (network: string, address = '10.0.0.5') => ({ network, address, type: 'fixed', mac: null })
const NOTHING: Rows = {
  instance: [],
  network: [],
  subnet: [],
  router: [],
  routerInterface: [],
  floatingIp: [],
  volume: [],
  cluster: [],
  port: [],
}

const lanesOf = ({ zones }: Topology) =>
  zones.flatMap(({ branches }) => branches.flatMap(({ lanes }) => lanes))
const serversOf = ({ groups, singles }: Lane) => [...groups.flatMap(({ servers }) => servers), ...singles]
const placesOf = (topology: Topology) =>
  lanesOf(topology)
    .flatMap((lane) => serversOf(lane).map((server) => `${server.row.id} on ${lane.name}`))
    .toSorted()

const NETWORKS = ['public', 'front', 'back', 'island']
const WIRING = {
  network: NETWORKS.map((name) => row(name, { external: name === 'public' })),
  subnet: NETWORKS.map((name) => row(`${name}-subnet`, { networkId: name })),
  router: [row('edge', { externalNetworkId: 'public' }), row('core')],
  routerInterface: [
    ['core', 'front'],
    ['core', 'back'],
    ['edge', 'front'],
  ].map(([routerId, name]) => row(`${routerId}-${name}`, { routerId, networkId: name })),
  cluster: [row('prod'), row('test')],
}

const server = fc.record({
  name: fc.oneof(
    fc.string(),
    fc.tuple(fc.constantFrom('web-', 'DB', 'k8s.n'), fc.nat(99)).map((parts) => parts.join('')),
  ),
  status: fc.constantFrom('ACTIVE', 'ERROR', 'SHUTOFF', null),
  networks: fc.array(fc.constantFrom(...NETWORKS, 'unlisted'), { maxLength: 3 }),
  cluster: fc.constantFrom(undefined, undefined, ...WIRING.cluster),
})

test('every server stands once on each of its networks, and nothing is lost, whichever lists are missing', () => {
  const lost = fc.subarray(['instance', ...Object.keys(WIRING)])
  fc.assert(
    fc.property(fc.array(server, { maxLength: 120, size: 'max' }), lost, (servers, down) => {
      const owners = ['0', '7', null]
      const rows: Rows = {
        ...NOTHING,
        ...WIRING,
        instance: servers.map(({ name, status, networks }, index) =>
          row(String(index), { name, status, addresses: networks.map((each) => on(each)) }),
        ),
        volume: owners.map((id) => row(`volume ${id}`, { attachedTo: id ? [id] : [] })),
        floatingIp: owners.map((id) => row(`ip ${id}`, { instanceId: id, pool: 'public' })),
        ...Object.fromEntries(down.map((kind) => [kind, []])),
      }
      const clusterOf = new Map(
        servers.flatMap(({ cluster }, index) => (cluster ? [[String(index), cluster]] : [])),
      )
      const topology = arrange(rows, clusterOf)

      const wanted = (down.includes('instance') ? [] : servers).flatMap(({ networks }, index) =>
        [...new Set(networks.length > 0 ? networks : [''])].map((name) => `${index} on ${name}`),
      )
      expect(placesOf(topology)).toEqual(wanted.toSorted())

      const lanes = lanesOf(topology)
      const drawn = new Set([
        ...topology.zones.flatMap((zone) => [
          zone.outside,
          ...zone.floatingIps,
          ...zone.branches.map(({ router }) => router),
        ]),
        ...lanes.flatMap((lane) => [lane.network, ...lane.groups.map(({ cluster }) => cluster)]),
        ...lanes.flatMap(serversOf).flatMap(({ volumes, floatingIps }) => [...volumes, ...floatingIps]),
        ...topology.volumes,
        ...topology.floatingIps,
        ...topology.clusters,
      ])
      const all = [...rows.network, ...rows.router, ...rows.volume, ...rows.floatingIp, ...rows.cluster]
      expect(all.filter((each) => !drawn.has(each))).toEqual([])

      for (const { groups, singles } of lanes) {
        expect(singles.length).toBeLessThanOrEqual(MOST_SINGLES)
        expect(groups.filter((group) => !group.cluster && group.servers.length < SMALLEST_GROUP)).toEqual([])
        expect(
          groups.filter((group) => group.servers.some(({ cluster }) => cluster !== group.cluster)),
        ).toEqual([])
      }
    }),
    { seed: 7, numRuns: 100 },
  )
})

test.each([
  ['web-01', 'web'],
  ['Web02', 'web'],
  ['web03.prod.example', 'web'],
  ['ci-runner-7f3k9', 'ci-runner'],
  ['k8s-node-1', 'k8s-node'],
  ['bastion', 'bastion'],
])('the stem of %s is %s', (name, stem) => expect(stemOf(name)).toBe(stem))

test('a network with two routers hangs from the one that leads outside', () => {
  const [outside, inside] = arrange({ ...NOTHING, ...WIRING }, new Map()).zones
  expect(outside?.branches).toMatchObject([
    { router: { id: 'edge' }, lanes: [{ name: 'front', otherRouters: [{ id: 'core' }] }] },
  ])
  expect(inside?.branches).toMatchObject([
    { router: { id: 'core' }, lanes: [{ name: 'back' }] },
    { lanes: [{ name: 'island' }] },
  ])
})

test('ports tell apart two networks of one name', () => {
  const rows = {
    ...NOTHING,
    network: [row('one', { name: 'private' }), row('two', { name: 'private' })],
    instance: [row('web', { addresses: [on('private')] })],
    port: [row('port', { instanceId: 'web', networkId: 'two', fixedIps: ['10.0.0.5'] })],
  }
  expect(lanesOf(arrange(rows, new Map()))).toMatchObject([
    { key: 'one', total: 0 },
    { key: 'two', total: 1 },
  ])
})

test('the filter finds a server by its status, its network or its volume', () => {
  const rows = {
    ...NOTHING,
    ...WIRING,
    instance: [
      row('web', { addresses: [on('front')] }),
      row('db', { status: 'SHUTOFF', addresses: [on('back')] }),
    ],
    volume: [row('ledger', { attachedTo: ['db'] })],
  }
  for (const filter of ['Stopped', 'back db', 'ledger']) {
    const topology = arrange(rows, new Map(), filter)
    expect(placesOf(topology)).toEqual(['db on back'])
    expect(lanesOf(topology)).toHaveLength(1)
  }
})
