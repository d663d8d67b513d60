import { z } from 'zod'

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

export function isHostIn(cidr: string, address: string): boolean {
  const { version, gateway, poolEnd } = rangeOf(cidr)
  return versionOf(address) === version && toNumber(address) >= gateway && toNumber(address) <= poolEnd
}

export const macFor = (portId: string): string =>
  ['fa:16:3e', portId.slice(0, 2), portId.slice(2, 4), portId.slice(4, 6)].join(':')
