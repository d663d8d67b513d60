/** An instance's network interfaces, and which of them its `networks` and its security groups stand for. */
import { type Inputs, type InputsOf, isObject, kinds, pairItems } from '@sextant/resources'
import { z } from 'zod'

import type { Context } from '../../context.ts'
import { touching } from '../../driver.ts'
import type { Tracked } from '../../store.ts'
import { addressesOf, listPorts, type Port } from '../port.ts'

export interface Nic {
  port: string
  network: string
  addresses: string[]
  /** Undefined for a port without port security, which can have none. */
  groups?: string[]
  /** The port's. */
  name?: string
}

/** For interfaces that go. Nova deletes the ports that it made, and it names none of those. */
export const portsLost = (nics: Pick<Nic, 'port' | 'name'>[]) =>
  nics.filter(({ name }) => !name).flatMap(({ port }) => touching(kinds.port, port, true))

export type NicRequest = NonNullable<InputsOf<typeof kinds.instance>['networks']>[number]

export async function readNics(ctx: Context, id: string, order?: string[]): Promise<Nic[]> {
  return toNics(await listPorts(ctx, { device_id: id }), order)
}

/** In the order of `order`, a list of addresses, where it knows them. */
export function toNics(ports: Port[], order: string[] = []): Nic[] {
  const nics = ports.map((port) => ({
    port: port.id,
    name: port.name,
    network: port.network_id,
    addresses: addressesOf(port),
    groups: port.port_security_enabled === false ? undefined : port.security_groups.toSorted(),
  }))
  const place = ({ addresses }: Nic) =>
    order.findIndex((each) => addresses.includes(each)) + 1 || order.length + 1
  return nics.toSorted((a, b) => place(a) - place(b) || a.port.localeCompare(b.port))
}

export function servesRequest({ uuid, port, fixedIpV4, fixedIpV6 }: NicRequest, nic: Nic): boolean {
  const hasAddresses = [fixedIpV4, fixedIpV6].every((address) => !address || nic.addresses.includes(address))
  return (port ?? nic.port) === nic.port && (uuid ?? nic.network) === nic.network && hasAddresses
}

/** `ports`: those that `networks` has made or attached. `born` and `volumes`: what the instance had at launch. */
export function remembered(
  memo: Inputs | undefined,
  what: 'ports' | 'born' | 'volumes',
): string[] | undefined {
  return z.array(z.string()).safeParse(memo?.[what]).data
}

function requestsIn(inputs: Inputs | undefined): NicRequest[] {
  return Array.isArray(inputs?.networks) ? inputs.networks.filter(isObject) : []
}

export interface Division {
  /** The interfaces that `networks` answers for. The rest are someone else's. */
  declared: Nic[]
  /** Their value as that input. */
  networks: { uuid: string; port?: string; fixedIpV4?: string; fixedIpV6?: string; accessNetwork?: boolean }[]
  /** The interfaces that the instance's security groups are on. A port that the user brought keeps its own. */
  grouped: Nic[]
}

/** Once `networks` is tracked, it stands for its own ports and for any other that serves one of its entries. */
export function divideNics(all: Nic[], tracked?: Tracked, wanted?: Inputs): Division {
  const [before, asked] = [requestsIn(tracked?.resolved), requestsIn(wanted)]
  const ports = remembered(tracked?.memo, 'ports') ?? []
  const ownFirst = all.toSorted((a, b) => Number(ports.includes(b.port)) - Number(ports.includes(a.port)))
  const [held = [], claimed = []] = [before, asked].map((requests) =>
    pairItems(requests, ownFirst, servesRequest).map((index) => ownFirst[index]),
  )
  const declared =
    tracked?.resolved.networks === undefined
      ? all
      : all.filter((nic) => ports.includes(nic.port) || [...held, ...claimed].includes(nic))

  const requests = [...asked, ...before]
  const addressOf = (nic: Nic, version: 'fixedIpV4' | 'fixedIpV6') =>
    requests.map((each) => each[version]).find((address) => address && nic.addresses.includes(address)) ??
    nic.addresses.find((address) => address.includes(':') === (version === 'fixedIpV6'))
  const isBrought = (nic: Nic) => requests.some(({ port }) => port === nic.port)
  const networks = declared.map((nic) => ({
    uuid: nic.network,
    fixedIpV4: addressOf(nic, 'fixedIpV4'),
    fixedIpV6: addressOf(nic, 'fixedIpV6'),
    // A port that Nova made goes away with its interface, so it is named only where the user named it.
    port: isBrought(nic) ? nic.port : undefined,
    accessNetwork: before[held.indexOf(nic)]?.accessNetwork || undefined,
  }))

  const born = remembered(tracked?.memo, 'born')
  const own = before.length > 0 || !born ? declared : all.filter((nic) => born.includes(nic.port))
  return { declared, networks, grouped: own.filter((nic) => nic.groups && !isBrought(nic)) }
}
