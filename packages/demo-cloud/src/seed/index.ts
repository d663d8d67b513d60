import { createTables, type Tables } from '../cloud.ts'
import { usageOf } from '../compute/quotas.ts'
import { seedAccounts } from './accounts.ts'
import { seedCatalog } from './catalog.ts'
import { seedClusters } from './clusters.ts'
import { seedFleet } from './fleet.ts'
import { seedHistory } from './history.ts'
import { seedHosts } from './hosts.ts'
import { idOf } from './names.ts'
import { seedNetworks } from './networks.ts'
import { seedServer } from './server.ts'
import { seedStacks } from './stacks.ts'
import { seedVolumes } from './volumes.ts'
import { DEMO_SERVERS, SERVER_GROUPS, STAGING_SERVERS } from './workloads.ts'

const DAY_MS = 86_400_000

/** Meters well filled, each to a different level, with room for a dozen more servers at least. */
function seedQuotas(tables: Tables): void {
  const used = usageOf(tables, idOf.project('demo'))
  const limit = (inUse: number, share: number, room: number, step: number) =>
    Math.ceil(Math.max(inUse / share, inUse + room) / step) * step
  tables.quotaSets.put({
    id: idOf.project('demo'),
    limits: {
      instances: limit(used.instances, 0.5, 40, 10),
      cores: limit(used.cores, 0.75, 40, 8),
      ram: limit(used.ram, 0.65, 98_304, 32_768),
      server_groups: 30,
    },
  })
  tables.networkQuotas.put({
    id: idOf.project('demo'),
    limits: { floatingip: 50, port: limit(used.instances, 0.5, 500, 500) },
  })
  tables.quotaSets.put({ id: idOf.project('staging'), limits: { instances: 10, cores: 20, ram: 51_200 } })
}

/** The same arguments always give the same cloud. */
export function seed(now: number, instances = DEMO_SERVERS.length): Tables {
  const tables = createTables()
  const seeding = { tables, daysAgo: (days: number) => Math.round(now - days * DAY_MS) }
  seedAccounts(seeding)
  seedCatalog(seeding)
  seedNetworks(seeding)
  for (const [name, policy] of Object.entries(SERVER_GROUPS)) {
    const owner = { projectId: idOf.project('demo'), userId: idOf.user('demo') }
    tables.serverGroups.put({ ...owner, id: idOf.serverGroup('demo', name), name, policy, rules: {} })
  }
  seedFleet(seeding, instances - DEMO_SERVERS.length)
  for (const server of DEMO_SERVERS.slice(0, instances)) seedServer(seeding, 'demo', server)
  for (const server of STAGING_SERVERS) seedServer(seeding, 'staging', server)
  seedHosts(seeding)
  seedVolumes(seeding)
  seedClusters(seeding)
  seedStacks(seeding)
  seedHistory(seeding)
  seedQuotas(tables)
  return tables
}
