/** An instance's network interfaces, and which of them its `networks` input stands for. */
import { path } from '@sextant/openstack'
import { type Inputs, isObject, pairItems, type Ref } from '@sextant/resources'
import { z } from 'zod'

import { type Context, nova } from '../../context.ts'
import type { Tracked } from '../../store.ts'

export interface Nic {
  port: string
  network: string
  addresses: string[]
}

export interface NicRequest<Id = string> {
  uuid?: Id
  port?: Id
  fixedIpV4?: string
}

export const nicSchema = z
  .object({
    port_id: z.string(),
    net_id: z.string(),
    fixed_ips: z.array(z.object({ ip_address: z.string() })).nullish(),
  })
  .transform((nic): Nic => ({
    port: nic.port_id,
    network: nic.net_id,
    addresses: nic.fixed_ips?.map((each) => each.ip_address) ?? [],
  }))

export async function readNics(ctx: Context, id: string, timeoutMs?: number): Promise<Nic[]> {
  const schema = z.object({ interfaceAttachments: z.array(nicSchema) })
  return (await nova(ctx).get(path`/servers/${id}/os-interface`, { schema, timeoutMs })).interfaceAttachments
}

export function servesRequest({ uuid, port, fixedIpV4 }: NicRequest<string | Ref>, nic: Nic): boolean {
  return (
    (port ?? nic.port) === nic.port &&
    (uuid ?? nic.network) === nic.network &&
    (!fixedIpV4 || nic.addresses.includes(fixedIpV4))
  )
}

/** The ports that `networks` has made or attached. Undefined for an instance that others set up. */
export function rememberedPorts(memo: Inputs | undefined): string[] | undefined {
  return z.array(z.string()).safeParse(memo?.ports).data
}

function requestsIn(inputs: Inputs | undefined): NicRequest[] {
  return Array.isArray(inputs?.networks) ? inputs.networks.filter(isObject) : []
}

/**
 * The interfaces that `networks` answers for, and their value as that input. Once it is tracked these
 * are its own ports, and any other that serves one of its entries; the rest are someone else's.
 */
export function declaredNics(
  all: Nic[],
  tracked?: Tracked,
  wanted?: Inputs,
): { nics: Nic[]; networks: NicRequest[] } {
  const declared = requestsIn(tracked?.resolved)
  const asked = requestsIn(wanted)
  const ports = rememberedPorts(tracked?.memo) ?? []
  const ownFirst = all.toSorted((a, b) => Number(ports.includes(b.port)) - Number(ports.includes(a.port)))
  const serving = [declared, asked].flatMap((requests) =>
    pairItems(requests, ownFirst, servesRequest).flatMap((index) => ownFirst[index] ?? []),
  )
  const nics =
    tracked?.resolved.networks === undefined
      ? all
      : all.filter((nic) => ports.includes(nic.port) || serving.includes(nic))

  // A port that Nova made goes away with its interface, so it is named only where the user named it.
  const requests = [...asked, ...declared]
  const networks = nics.map((nic) => ({
    uuid: nic.network,
    fixedIpV4:
      requests.find(({ fixedIpV4 }) => fixedIpV4 && nic.addresses.includes(fixedIpV4))?.fixedIpV4 ??
      nic.addresses.find((address) => !address.includes(':')),
    port: requests.find(({ port }) => port === nic.port)?.port,
  }))
  return { nics, networks }
}
