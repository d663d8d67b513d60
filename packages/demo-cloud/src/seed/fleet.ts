import { createCipheriv } from 'node:crypto'

import { macFor, rangeOf, toAddress } from '../network/ip.ts'
import { FLAVORS } from './catalog.ts'
import { idOf, type Seeding } from './names.ts'
import { seedNetwork } from './networks.ts'
import { seedServer } from './server.ts'

const CIDR = '10.96.0.0/12'
/** Older than every hand-written server, so those stay on the first page. */
const [OLDEST_DAYS, NEWEST_DAYS] = [750, 430]
const STOPPED_ONE_IN = 23

const POOLS = [
  { name: 'render', flavor: FLAVORS.compute, image: 'rocky-9', zone: 'az-1' },
  { name: 'batch', flavor: FLAVORS.medium, image: 'ubuntu-22.04', zone: 'az-2' },
  { name: 'cache', flavor: FLAVORS.small, image: 'ubuntu-22.04', zone: 'az-1' },
  { name: 'ingest', flavor: FLAVORS.large, image: 'ubuntu-22.04', zone: 'az-2' },
  { name: 'crawler', flavor: FLAVORS.small, image: 'rocky-9', zone: 'az-1' },
] as const

/** Repeatable UUIDs cut from one cipher stream, which is many times quicker than a hash for each. */
function uuidStream(count: number): (index: number) => string {
  const bytes = createCipheriv('aes-128-ctr', Buffer.alloc(16), Buffer.alloc(16)).update(
    Buffer.alloc(count * 16),
  )
  return (index) => {
    const hex = bytes.toString('hex', index * 16, index * 16 + 16)
    return [
      hex.slice(0, 8),
      hex.slice(8, 12),
      `4${hex.slice(13, 16)}`,
      `a${hex.slice(17, 20)}`,
      hex.slice(20),
    ].join('-')
  }
}

/** Adds plain servers in bulk. Each is a copy of its pool's model, and shares all it can with it. */
export function seedFleet(seeding: Seeding, count: number): void {
  if (count <= 0) return
  const { tables, daysAgo } = seeding
  seedNetwork(seeding, 'demo', 'fleet', CIDR, 'Batch capacity')

  const models = POOLS.flatMap((pool) => {
    const common = { days: OLDEST_DAYS, network: 'fleet', groups: [], keyName: 'ops' }
    const server = seedServer(seeding, 'demo', {
      ...common,
      ...pool,
      tags: ['fleet', pool.name].sort(),
      metadata: { pool: pool.name },
    })
    const port = tables.ports.get(server.portIds[0])
    tables.servers.delete(server.id)
    tables.ports.deleteWhere((row) => row === port)
    return port ? [{ server: { ...server, actions: [] }, port }] : []
  })

  const uuid = uuidStream(count * 2)
  const subnet_id = idOf.subnet('demo', 'fleet')
  const { poolStart } = rangeOf(CIDR)
  for (let index = 0; index < count; index++) {
    const model = models[index % models.length]
    if (!model) continue
    const [id, portId] = [uuid(index * 2), uuid(index * 2 + 1)]
    const name = `${model.server.name}-${String(Math.floor(index / models.length) + 1).padStart(5, '0')}`
    const createdAt = daysAgo(OLDEST_DAYS - ((OLDEST_DAYS - NEWEST_DAYS) * index) / count)
    const fixed_ips = [{ subnet_id, ip_address: toAddress(poolStart + BigInt(index)) }]
    tables.ports.put({
      ...model.port,
      id: portId,
      mac_address: macFor(portId),
      fixed_ips,
      device_id: id,
      createdAt,
    })
    tables.servers.put({
      ...model.server,
      id,
      name,
      hostname: name,
      portIds: [portId],
      vmState: (index + 1) % STOPPED_ONE_IN === 0 ? 'stopped' : 'active',
      createdAt,
      updatedAt: createdAt,
      launchedAt: createdAt,
    })
  }
}
