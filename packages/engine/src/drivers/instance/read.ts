import { path } from '@sextant/openstack'
import type { Address, InputsOf, kinds } from '@sextant/resources'
import { z } from 'zod'

import { type Context, nova } from '../../context.ts'
import { listAll, type Live, type Page } from '../../driver.ts'
import { flavorDriver } from '../flavor.ts'
import { maybeText, textMap, time } from '../wire.ts'
import type { Division, Nic } from './nics.ts'

export type Instance = typeof kinds.instance
export type PowerState = NonNullable<InputsOf<Instance>['powerState']>

export interface Facts extends Partial<Pick<Division, 'declared' | 'grouped'>> {
  /** Whether its root disk is a volume. */
  onVolume?: boolean
  bootVolume?: string
  /** The image that Cinder says the boot volume was made from. */
  stamp?: string
  /** The size of its further local disks, in GiB. */
  ephemeral?: number
  nics?: Nic[]
  groupNames?: Record<string, string>
}

// A server in a cell that is down has little more than an id, so nearly everything is optional.
export const serverSchema = z.object({
  id: z.string(),
  name: z.string().default(''),
  status: z.string().default('UNKNOWN'),
  tenant_id: z.string(),
  user_id: maybeText,
  flavor: z
    .object({
      id: z.string(),
      original_name: z.string(),
      vcpus: z.number(),
      ram: z.number(),
      disk: z.number(),
      ephemeral: z.number(),
    })
    .partial()
    .default({}),
  // An empty string when it boots from a volume.
  image: z.union([z.object({ id: z.string().optional() }), z.string()]).nullish(),
  addresses: z
    .record(
      z.string(),
      z.array(
        z.object({
          addr: z.string(),
          'OS-EXT-IPS:type': z.enum(['fixed', 'floating']).catch('fixed'),
          'OS-EXT-IPS-MAC:mac_addr': maybeText,
        }),
      ),
    )
    .default({}),
  accessIPv4: maybeText,
  accessIPv6: maybeText,
  key_name: maybeText,
  locked: z.boolean().default(false),
  server_groups: z.array(z.string()).nullish(),
  config_drive: z.union([z.string(), z.boolean()]).nullish(),
  metadata: textMap,
  tags: z.array(z.string()).default([]),
  fault: z.object({ message: z.string() }).nullish(),
  created: time,
  updated: time,
  'OS-EXT-AZ:availability_zone': maybeText,
  'OS-EXT-STS:task_state': maybeText,
  'OS-EXT-STS:vm_state': maybeText,
  'os-extended-volumes:volumes_attached': z.array(z.object({ id: z.string() })).default([]),
})
export type Server = z.infer<typeof serverSchema>

/** A screenful at once, and then pages that Nova makes in about a second, so that polls fit in between. */
export const SERVER_PAGES = { firstLimit: 25, limit: 250 }

const POWER_STATES = new Map<string | null, PowerState>([
  ['active', 'active'],
  ['stopped', 'shutoff'],
  ['paused', 'paused'],
  ['suspended', 'suspended'],
  ['shelved', 'shelved_offloaded'],
  ['shelved_offloaded', 'shelved_offloaded'],
])

export const isGone = (server: Server) => server.status === 'DELETED' || server.status === 'SOFT_DELETED'

function addressesOf(server: Server): Address[] {
  return Object.entries(server.addresses).flatMap(([network, entries]) =>
    entries.map((each) => ({
      address: each.addr,
      network,
      type: each['OS-EXT-IPS:type'],
      mac: each['OS-EXT-IPS-MAC:mac_addr'],
    })),
  )
}

function toLive(server: Server, flavors: Live<typeof kinds.flavor>[]): Live<Instance, Facts> {
  const listed = flavors.find((each) => each.id === server.flavor.id)
  const { vcpus = null, ram = null, disk = null, ephemeral } = listed?.inputs ?? server.flavor
  const addresses = addressesOf(server)
  const firstFixed = (v6: boolean) =>
    addresses.find((each) => each.type === 'fixed' && each.address.includes(':') === v6)?.address
  return {
    id: server.id,
    name: server.name,
    status: server.status,
    statusReason: server.status === 'ERROR' ? server.fault?.message : undefined,
    task: server['OS-EXT-STS:task_state'] ?? undefined,
    inputs: {
      name: server.name,
      flavorName: server.flavor.original_name ?? listed?.name,
      imageId: typeof server.image === 'object' ? server.image?.id : undefined,
      keyPair: server.key_name ?? undefined,
      availabilityZone: server['OS-EXT-AZ:availability_zone'] ?? undefined,
      powerState: POWER_STATES.get(server['OS-EXT-STS:vm_state']),
      accessIpV4: server.accessIPv4 ?? undefined,
      accessIpV6: server.accessIPv6 ?? undefined,
      configDrive: String(server.config_drive).toLowerCase() === 'true',
    },
    outputs: {
      addresses,
      accessIpV4: firstFixed(false) ?? server.accessIPv4,
      accessIpV6: firstFixed(true) ?? server.accessIPv6,
      vcpus,
      ram,
      // The flavor's figure means nothing for a root disk that is a volume.
      disk: server.image === '' ? null : disk,
      volumes: server['os-extended-volumes:volumes_attached'].map((volume) => volume.id),
      locked: server.locked,
      serverGroups: server.server_groups ?? [],
      computeInstanceId: server.id,
      passwordData: null,
      allMetadata: server.metadata,
      allTags: server.tags,
      createdAt: server.created,
      updatedAt: server.updated,
    },
    facts: { onVolume: server.image === '', ephemeral },
  }
}

/** Before 2.47 a server tells only its flavor's id. */
export async function toLives(ctx: Context, servers: Server[]): Promise<Live<Instance, Facts>[]> {
  const flavors = servers.some((server) => server.flavor.id) ? await listAll(flavorDriver, ctx) : []
  return servers.map((server) => toLive(server, flavors))
}

export async function readServer(ctx: Context, id: string): Promise<Server | undefined> {
  if (id === 'detail') return undefined
  const found = await nova(ctx).find(path`/servers/${id}`, { schema: z.object({ server: serverSchema }) })
  const server = found?.server
  return server?.id === id && server.tenant_id === ctx.scope.projectId && !isGone(server) ? server : undefined
}

export async function serversNamed(ctx: Context, name: string): Promise<Server[]> {
  // Nova takes the filter as a regular expression, in its database's dialect. A dot means the same in all.
  const query = { name: /^[ -~]+$/.test(name) ? name.replaceAll(/[^\w -]/g, '.') : undefined }
  const servers = await nova(ctx).list('/servers/detail', { key: 'servers', schema: serverSchema, query })
  return servers.filter((server) => server.name === name && !isGone(server))
}

export async function* listInstances(
  ctx: Context,
  since?: Date,
): AsyncIterable<Page<Instance> & { gone: string[] }> {
  const call = {
    key: 'servers',
    schema: serverSchema,
    ...SERVER_PAGES,
    query: { 'changes-since': since?.toISOString() },
  }
  for await (const { items, date } of nova(ctx).pages('/servers/detail', call)) {
    const present = items.filter((server) => !isGone(server))
    yield { items: await toLives(ctx, present), gone: items.filter(isGone).map((server) => server.id), date }
  }
}

export async function findInstance(ctx: Context, id: string): Promise<Live<Instance> | undefined> {
  const server = await readServer(ctx, id)
  return server && (await toLives(ctx, [server]))[0]
}

/** From 2.47 a server no longer tells its flavor's id, and the name may since belong to another flavor. */
export async function readFlavorId(ctx: Context, id: string): Promise<string | undefined> {
  const schema = z.object({ server: z.object({ flavor: z.object({ id: z.string().optional() }) }) })
  return (await nova(ctx).get(path`/servers/${id}`, { schema, version: { max: '2.46' } })).server.flavor.id
}

/** In the order of their devices, so that a boot volume comes first. */
export async function readAttachments(
  ctx: Context,
  id: string,
): Promise<{ volumeId: string; device: string | null }[]> {
  const schema = z.object({
    volumeAttachments: z.array(z.object({ volumeId: z.string(), device: maybeText })),
  })
  const all =
    (await nova(ctx).find(path`/servers/${id}/os-volume_attachments`, { schema }))?.volumeAttachments ?? []
  // Disks on different buses start with different letters, but each bus counts from a.
  const place = ({ device }: (typeof all)[number]) =>
    device?.replace(/^\/dev\/(xv|[vsh])d/, '').padStart(4) ?? 'last'
  return all.toSorted((a, b) => (place(a) < place(b) ? -1 : Number(place(a) > place(b))))
}

export async function readPassword(ctx: Context, id: string): Promise<string | null> {
  const call = { schema: z.object({ password: maybeText }), timeoutMs: ctx.patienceMs }
  return (await nova(ctx).get(path`/servers/${id}/os-server-password`, call)).password
}
