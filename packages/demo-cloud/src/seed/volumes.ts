import { stableId } from '../frame/ids.ts'
import { imageCopy } from '../volume/volumes.ts'
import { idOf, type Seeding } from './names.ts'

interface SeededVolume {
  name: string
  size: number
  days: number
  server?: string
  image?: string
  description?: string
}

const VOLUMES: SeededVolume[] = [
  { name: 'postgres-primary-root', size: 40, days: 402.1, server: 'postgres-primary', image: 'debian-13' },
  { name: 'postgres-primary-data', size: 500, days: 402, server: 'postgres-primary' },
  { name: 'postgres-replica-01-data', size: 500, days: 401.7, server: 'postgres-replica-01' },
  { name: 'postgres-replica-02-data', size: 500, days: 133.5, server: 'postgres-replica-02' },
  { name: 'prometheus-metrics', size: 250, days: 280.3, server: 'prometheus' },
  { name: 'registry-blobs', size: 300, days: 190.6, server: 'registry' },
  { name: 'search-0-index', size: 100, days: 254.3, server: 'search-0' },
  { name: 'search-1-index', size: 100, days: 254.3, server: 'search-1' },
  { name: 'restore-drill', size: 500, days: 17, description: 'Left from the last restore drill' },
  { name: 'scratch', size: 50, days: 3.4 },
]

export function seedVolumes({ tables, daysAgo }: Seeding): void {
  for (const { name, size, days, server, image, description = null } of VOLUMES) {
    const serverId = tables.servers.get(server && idOf.server('demo', server))?.id
    const source = tables.images.get(image && idOf.image(image))
    const attachment = {
      id: stableId('attachment', name),
      device: image ? '/dev/sda' : '/dev/sdb',
      deleteOnTermination: false,
      readyAt: daysAgo(days),
    }
    tables.volumes.put({
      id: stableId('volume', name),
      projectId: idOf.project('demo'),
      userId: idOf.user('demo'),
      name,
      description,
      size,
      type: '__DEFAULT__',
      image: source ? imageCopy(source) : null,
      snapshotId: null,
      metadata: {},
      readyAt: daysAgo(days),
      attachments: serverId ? [{ ...attachment, serverId }] : [],
      createdAt: daysAgo(days),
    })
  }
}
