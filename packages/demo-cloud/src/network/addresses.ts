import type { Tables } from '../cloud.ts'
import { fail } from '../frame/errors.ts'
import { isHostIn, poolsOf, toAddress, toNumber, versionOf } from './ip.ts'
import type { FixedIp } from './model.ts'
import { subnetsOf } from './networks.ts'

type Wish = Partial<FixedIp> & { version?: 4 | 6 }

export function addressesInUse(tables: Tables, networkId: string): Set<string> {
  const ports = tables.ports.filter((port) => port.network_id === networkId)
  const floating = tables.floatingIps.filter((ip) => ip.floating_network_id === networkId)
  const gateways = tables.routers
    .all()
    .flatMap(({ gateway }) => (gateway?.network_id === networkId ? gateway.external_fixed_ips : []))
  return new Set([
    ...gateways.map((ip) => ip.ip_address),
    ...ports.flatMap((port) => port.fixed_ips.map((ip) => ip.ip_address)),
    ...floating.map((ip) => ip.floating_ip_address),
  ])
}

/** A port that asks for nothing gets one address of each IP version that its network has. */
export const usualWishes = (tables: Tables, networkId: string): Wish[] =>
  ([4, 6] as const)
    .filter((version) => subnetsOf(tables, networkId).some(({ cidr }) => versionOf(cidr) === version))
    .map((version) => ({ version }))

/** Picks one address for each wish: the one it names, or else the lowest that is free. */
export function allocate(tables: Tables, networkId: string, wishes: Wish[]): FixedIp[] {
  const taken = addressesInUse(tables, networkId)

  function pick({ subnet_id, ip_address, version }: Wish): FixedIp {
    const subnets = subnetsOf(tables, networkId).filter(({ id }) => id === (subnet_id ?? id))
    if (subnet_id && subnets.length === 0)
      fail(404, `Subnet ${subnet_id} could not be found.`, 'SubnetNotFound')
    if (ip_address) {
      const subnet =
        subnets.find(({ cidr }) => isHostIn(cidr, ip_address)) ??
        fail(
          400,
          `IP address ${ip_address} is not a valid IP for any of the subnets on the specified network.`,
          'InvalidIpForNetwork',
        )
      if (taken.has(ip_address)) {
        fail(
          409,
          `IP address ${ip_address} already allocated in subnet ${subnet.id}`,
          'IpAddressAlreadyAllocated',
        )
      }
      return { subnet_id: subnet.id, ip_address }
    }
    for (const subnet of subnets) {
      if (version && version !== versionOf(subnet.cidr)) continue
      for (const { start, end } of poolsOf(subnet)) {
        for (let value = toNumber(start), last = toNumber(end); value <= last; value++) {
          const address = toAddress(value, versionOf(start))
          if (!taken.has(address)) return { subnet_id: subnet.id, ip_address: address }
        }
      }
    }
    fail(409, `No more IP addresses available on network ${networkId}.`, 'IpAddressGenerationFailure')
  }

  return wishes.map((wish) => {
    const picked = pick(wish)
    taken.add(picked.ip_address)
    return picked
  })
}
