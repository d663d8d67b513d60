import { z } from 'zod'

import type { Tables } from '../cloud.ts'
import { fail } from '../frame/errors.ts'
import { enforce, type Call } from '../frame/route.ts'
import { policy } from './common.ts'
import { isUp } from './hosts.ts'
import type { Flavor, Server } from './model.ts'
import { exceeds, limitOf } from './quotas.ts'
import { findServerGroup, membersOf } from './server-groups.ts'
import { checkZone, hostsIn, spread } from './zones.ts'

/** The most that one host can give to one server. */
const HOST = { vcpus: 1000, ram: 800_000, disk: 600_000 }

const servers = z.union([z.guid(), z.array(z.guid())])
export const schedulerHints = z
  .looseObject({
    group: z.guid(),
    different_host: servers,
    same_host: servers,
    query: z.union([z.string(), z.looseObject({})]),
    target_cell: z.string(),
    different_cell: z.union([z.string(), z.array(z.string())]),
    build_near_host_ip: z.union([z.ipv4(), z.ipv6()]),
    cidr: z.string().regex(/^\/[0-9a-f]{1,2}$/),
  })
  .partial()

/** Nova keeps each hint as a list of texts. */
export function checkHints(call: Call, hints: z.infer<typeof schedulerHints> = {}): Server['hints'] {
  if (hints.group) {
    const { id } = findServerGroup(call, hints.group, 400)
    if (
      exceeds(
        membersOf(call.cloud, id).length + 1,
        limitOf(call.cloud, call.projectId, 'server_group_members'),
      )
    ) {
      fail(403, 'Quota exceeded, too many servers in group')
    }
  }
  const asText = (value: unknown) => (typeof value === 'string' ? value : JSON.stringify(value))
  return Object.fromEntries(Object.entries(hints).map(([key, value]) => [key, [value].flat().map(asText)]))
}

/** Reads `zone`, `zone:host`, `zone:host:node` or `zone::node`. Here each host is its own only node. */
export function checkPlacement(
  call: Call,
  text: string | undefined,
): Pick<Server, 'pinnedZone' | 'forcedHosts'> {
  if (text === undefined) return { pinnedZone: null }
  const [zone = '', ...rest] = text.split(':')
  if (rest.length > 2) fail(400, `Invalid input received: Unable to parse availability_zone ${text}`)
  const forcedHosts = rest.filter(Boolean)
  if (forcedHosts.length === 0) return { pinnedZone: checkZone(zone) }
  enforce(call, policy.admin('servers:create:forced_host'))
  return { pinnedZone: zone || null, forcedHosts }
}

/** No host has a custom trait or resource. */
export const fitsAHost = ({ vcpus, ram, disk, extraSpecs }: Flavor): boolean =>
  vcpus <= HOST.vcpus &&
  ram <= HOST.ram &&
  disk <= HOST.disk &&
  !Object.entries(extraSpecs).some(
    ([key, value]) => /^(trait|resources):CUSTOM_/.test(key) && !['forbidden', '0'].includes(value),
  )

/** Null if no host will do. */
export function chooseHost(tables: Tables, server: Server): string | null {
  if (!fitsAHost(server.flavor)) return null
  const { forcedHosts, move } = server
  const isOpen = (name: string) => isUp(tables.hosts.get(name)) && !tables.hosts.get(name)?.disabled
  if (forcedHosts)
    return hostsIn(null).find((host) => isOpen(host) && forcedHosts.every((name) => name === host)) ?? null

  const hosts = hostsIn(server.pinnedZone).filter(
    (host) => isOpen(host) && (!move || (host !== server.host && host === (move.to ?? host))),
  )
  const group = tables.serverGroups.get(server.hints?.group?.[0])
  if (!group) return spread(server.id, hosts)

  const peers = membersOf(tables, group.id).filter((peer) => peer.host && peer.id !== server.id)
  const load = (host: string) => peers.filter((peer) => peer.host === host).length
  const suits = {
    affinity: (host: string) => load(host) === peers.length,
    'anti-affinity': (host: string) => load(host) < (group.rules.max_server_per_host ?? 1),
    'soft-affinity': (host: string) => load(host) === Math.max(...hosts.map(load)),
    'soft-anti-affinity': (host: string) => load(host) === Math.min(...hosts.map(load)),
  }
  return spread(server.id, hosts.filter(suits[group.policy]))
}
