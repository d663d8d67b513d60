import type { Host } from '../compute/model.ts'
import { HOSTS } from '../compute/zones.ts'
import { stableId } from '../frame/ids.ts'
import { FLAVORS } from './catalog.ts'
import type { Seeding } from './names.ts'
import { seedServer } from './server.ts'

const spare = { disabled: true, disabledReason: 'Kept as a spare' }
const CONDITIONS: Record<string, Partial<Host>> = {
  'compute-4': spare,
  'compute-5': spare,
  'compute-6': { dead: true },
}

export function seedHosts(seeding: Seeding): void {
  const { hosts, servers } = seeding.tables
  for (const id of HOSTS.keys()) {
    const ids = { id, serviceId: stableId('service', id), nodeId: stableId('node', id) }
    hosts.put({
      ...ids,
      disabled: false,
      disabledReason: null,
      forcedDown: false,
      dead: false,
      ...CONDITIONS[id],
    })
  }
  // Its project was deleted along with its network, and nobody noticed when its host died.
  const { id } = seedServer(seeding, 'intern-2024', {
    name: 'forgotten-wiki',
    flavor: FLAVORS.small,
    image: 'ubuntu-22.04',
    days: 610,
    zone: 'az-2',
    network: null,
    groups: [],
    tags: [],
    metadata: {},
    keyName: 'laptop',
  })
  servers.update(id, { host: 'compute-6' })
}
