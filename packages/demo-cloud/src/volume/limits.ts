import { fail } from '../frame/errors.ts'
import { type Call, ok } from '../frame/route.ts'
import { projectRoute } from './common.ts'

const LIMITS = { volumes: 1000, snapshots: 100, gigabytes: 10_000 }

function usageOf({ cloud, projectId }: Call): typeof LIMITS {
  const volumes = cloud.volumes.filter((row) => row.projectId === projectId)
  const snapshots = cloud.snapshots.filter((row) => row.projectId === projectId)
  const gigabytes = [...volumes, ...snapshots].reduce((sum, { size }) => sum + size, 0)
  return { volumes: volumes.length, snapshots: snapshots.length, gigabytes }
}

export function reserve(call: Call, gigabytes: number, what?: 'volumes' | 'snapshots'): void {
  const used = usageOf(call)
  if (what && used[what] >= LIMITS[what])
    fail(413, `Maximum number of ${what} allowed (${LIMITS[what]}) exceeded for quota '${what}'.`)
  if (used.gigabytes + gigabytes > LIMITS.gigabytes) {
    const figures = `Requested ${gigabytes}G, quota is ${LIMITS.gigabytes}G and ${used.gigabytes}G has been consumed.`
    fail(413, `Requested volume or snapshot exceeds allowed gigabytes quota. ${figures}`)
  }
}

export const limitsRoute = projectRoute('GET /limits', (call) => {
  const used = usageOf(call)
  const absolute = {
    maxTotalVolumes: LIMITS.volumes,
    maxTotalSnapshots: LIMITS.snapshots,
    maxTotalVolumeGigabytes: LIMITS.gigabytes,
    totalVolumesUsed: used.volumes,
    totalSnapshotsUsed: used.snapshots,
    totalGigabytesUsed: used.gigabytes,
  }
  return ok({ limits: { rate: [], absolute } })
})
