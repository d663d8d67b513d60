import { z } from 'zod'

import type { Subnet } from './model.ts'

export const versionOf = (address: string): 4 | 6 => (address.includes(':') ? 6 : 4)

/** A URL writes an IPv6 address the standard way: short, in lower case and all in hexadecimal. */
const canonical = (address: string): string =>
  versionOf(address) === 4 ? address : new URL(`http://[${address}]`).hostname.slice(1, -1)

export const ipAddress = z.union([z.ipv4(), z.ipv6()], 'It is not a valid IP address').transform(canonical)

export const isCidr = (text: string): boolean => z.union([z.cidrv4(), z.cidrv6()]).safeParse(text).success

export function toNumber(address: string): bigint {
  if (versionOf(address) === 4)
    return address.split('.').reduce((sum, octet) => sum * 256n + BigInt(octet), 0n)
  const [head = [], tail = []] = canonical(address)
    .split('::')
    .map((half) => (half ? half.split(':') : []))
  const groups = [...head, ...Array<string>(8 - head.length - tail.length).fill('0'), ...tail]
  return BigInt(`0x${groups.map((group) => group.padStart(4, '0')).join('')}`)
}

export function toAddress(value: bigint, version: 4 | 6 = 4): string {
  if (version === 4) return [24n, 16n, 8n, 0n].map((shift) => (value >> shift) & 255n).join('.')
  return canonical(
    value
      .toString(16)
      .padStart(32, '0')
      .replaceAll(/.{4}(?!$)/g, '$&:'),
  )
}

/** A block's first and last addresses, its gateway, and the pool that is left for ports. */
export function rangeOf(cidr: string) {
  const [address = '', prefix = ''] = cidr.split('/')
  const version = versionOf(address)
  const size = 2n ** ((version === 4 ? 32n : 128n) - BigInt(prefix))
  const first = (toNumber(address) / size) * size
  const last = first + size - 1n
  // Only IPv4 sets aside both ends of a block.
  const margin = version === 4 ? 1n : 0n
  return {
    version,
    first,
    last,
    gateway: first + margin,
    poolStart: first + margin + 1n,
    poolEnd: last - margin,
    cidr: `${toAddress(first, version)}/${prefix}`,
  }
}

export function overlap(one: string, other: string): boolean {
  const [a, b] = [rangeOf(one), rangeOf(other)]
  return a.version === b.version && a.first <= b.last && b.first <= a.last
}

export function gatewayOf({ cidr, gateway_ip }: Subnet): string | null {
  const { gateway, version } = rangeOf(cidr)
  return gateway_ip === undefined ? toAddress(gateway, version) : gateway_ip
}

/** Unless it names its own: all of the range but the gateway. */
export function poolsOf(subnet: Subnet): { start: string; end: string }[] {
  if (subnet.allocation_pools) return subnet.allocation_pools
  const { version, first, poolEnd } = rangeOf(subnet.cidr)
  const gateway = gatewayOf(subnet)
  const gap = gateway && isHostIn(subnet.cidr, gateway) ? toNumber(gateway) : first
  return [
    { from: first + 1n, to: gap - 1n },
    { from: gap + 1n, to: poolEnd },
  ]
    .filter(({ from, to }) => from <= to)
    .map(({ from, to }) => ({ start: toAddress(from, version), end: toAddress(to, version) }))
}

export function isHostIn(cidr: string, address: string): boolean {
  const { version, gateway, poolEnd } = rangeOf(cidr)
  return versionOf(address) === version && toNumber(address) >= gateway && toNumber(address) <= poolEnd
}

export const macFor = (portId: string): string =>
  ['fa:16:3e', portId.slice(0, 2), portId.slice(2, 4), portId.slice(4, 6)].join(':')
