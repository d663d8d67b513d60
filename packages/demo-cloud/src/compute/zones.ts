import { fail } from '../frame/errors.ts'
import { anyToken, ok, route } from '../frame/route.ts'

export const HOSTS = new Map([
  ['compute-1', 'az-1'],
  ['compute-2', 'az-1'],
  ['compute-3', 'az-2'],
  ['compute-4', 'az-1'],
  ['compute-5', 'az-1'],
  ['compute-6', 'az-2'],
])
/** The rest get a server only when it names them, or when none of these will do. */
const PREFERRED = new Set(['compute-1', 'compute-2', 'compute-3'])
const ZONES = [...new Set(HOSTS.values())]

export const zoneOf = (host: string | null): string => HOSTS.get(host ?? '') ?? ''

export const hostsIn = (zone: string | null): string[] =>
  [...HOSTS.keys()].filter((host) => zone === null || zoneOf(host) === zone)

/** Spreads servers over the hosts by their ids. */
export function spread(serverId: string, hosts: string[]): string | null {
  const preferred = hosts.filter((host) => PREFERRED.has(host))
  return preferred[Number.parseInt(serverId.slice(0, 4), 16) % preferred.length] ?? hosts[0] ?? null
}

export function checkZone(zone: string): string {
  return ZONES.includes(zone) ? zone : fail(400, 'The requested availability zone is not available')
}

export const zoneRoutes = [
  route('GET /os-availability-zone', anyToken, () =>
    ok({
      availabilityZoneInfo: ZONES.map((zoneName) => ({
        zoneName,
        zoneState: { available: true },
        hosts: null,
      })),
    }),
  ),
]
