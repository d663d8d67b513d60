import { path } from '@sextant/openstack'
import { z } from 'zod'

import { type Context, neutron } from '../context.ts'
import { neutronItem } from './neutron.ts'
import { maybeText } from './wire.ts'

export const portSchema = neutronItem.extend({
  status: z.string(),
  network_id: z.string(),
  mac_address: z.string(),
  fixed_ips: z.array(z.object({ ip_address: z.string(), subnet_id: z.string() })),
  device_id: maybeText,
  device_owner: maybeText,
  security_groups: z.array(z.string()).default([]),
  port_security_enabled: z.boolean().nullish(),
})
export type Port = z.infer<typeof portSchema>

export const addressesOf = (port: Port): string[] => port.fixed_ips.map((each) => each.ip_address)

export const instanceOf = (port: Pick<Port, 'device_id' | 'device_owner'>): string | null =>
  port.device_owner?.startsWith('compute:') ? port.device_id : null

export async function readPort(ctx: Context, id: string): Promise<Port | undefined> {
  return (await neutron(ctx).find(path`/ports/${id}`, { schema: z.object({ port: portSchema }) }))?.port
}

export function listPorts(
  ctx: Context,
  query: Record<string, string | string[]>,
  timeoutMs?: number,
): Promise<Port[]> {
  return neutron(ctx).list('/ports', { key: 'ports', schema: portSchema, query, timeoutMs })
}

export async function portAt(ctx: Context, network: string, address: string): Promise<Port | undefined> {
  return (await listPorts(ctx, { network_id: network, fixed_ips: `ip_address=${address}` }))[0]
}

/**
 * A port that Nova made goes with its interface, while one that a user made stays and keeps its address.
 * Nothing tells the two apart beforehand, so whatever takes over an address looks for such a port first.
 */
export async function leftBehind(
  ctx: Context,
  network?: string,
  address?: string,
): Promise<string | undefined> {
  const port = network && address ? await portAt(ctx, network, address) : undefined
  return port?.device_id === null ? port.id : undefined
}
