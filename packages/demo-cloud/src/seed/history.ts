import { FLAVORS } from './catalog.ts'
import type { Seeding } from './names.ts'
import { seedServer } from './server.ts'

const DAYS = 30

/** Work that comes back every day. `at` and `lasts` are parts of a day. */
const JOBS = [
  { name: 'nightly-etl', flavor: FLAVORS.large, at: 0.8, lasts: 0.16, most: 4 },
  { name: 'ci-job', flavor: FLAVORS.medium, at: 0.45, lasts: 0.3, most: 8 },
]

/** Servers that have come and gone, which only the usage report and `changes-since` still tell of. */
export function seedHistory(seeding: Seeding): void {
  const common = { image: 'ubuntu-22.04', zone: 'az-1', network: null, keyName: 'ops' } as const
  for (let day = 0; day < DAYS; day++) {
    const isWeekend = day % 7 === 3 || day % 7 === 4
    for (const { name, flavor, at, lasts, most } of JOBS) {
      const count = isWeekend ? 1 : most - ((day * 5) % 3)
      for (let index = 0; index < count; index++) {
        const days = day + at - (index * lasts) / (2 * most)
        const workload = { ...common, groups: [], tags: [], metadata: {}, flavor, days }
        const server = seedServer(seeding, 'demo', { ...workload, name: `${name}-${day}-${index}` })
        const updatedAt = seeding.daysAgo(days - lasts * (1 - index / (most + 2)))
        seeding.tables.servers.put({ ...server, vmState: 'deleted', host: null, updatedAt })
      }
    }
  }
}
