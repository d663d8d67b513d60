/** Arithmetic on addresses and ranges of either IP version. */
import { canonicalIp } from '@sextant/resources'
import { Address4, Address6 } from 'ip-address'

export const versionOf = (text: string): 4 | 6 => (text.includes(':') ? 6 : 4)

const parse = (text: string) => (versionOf(text) === 6 ? new Address6(text) : new Address4(text))

export interface Span {
  version: 4 | 6
  first: bigint
  last: bigint
}

/** Of a range, of one address, or from one address to another. */
export const spanOf = (start: string, end = start): Span => ({
  version: versionOf(start),
  first: parse(start).startAddress().bigInt(),
  last: parse(end).endAddress().bigInt(),
})

export const overlap = (a: Span, b: Span): boolean =>
  a.version === b.version && a.first <= b.last && b.first <= a.last

/** Whether a port can hold the address. No range gives out its first, and no IPv4 range its last. */
export function isHostIn(cidr: string, address: string): boolean {
  const { version, first, last } = spanOf(cidr)
  const margin = last - first > 1n ? 1n : 0n
  return overlap(
    { version, first: first + margin, last: version === 4 ? last - margin : last },
    spanOf(address),
  )
}

/** As Neutron spells it: 10.0.0.5/24 is 10.0.0.0/24. */
export function canonicalCidr(cidr: string): string {
  const range = parse(cidr)
  return `${canonicalIp(range.startAddress().correctForm())}/${range.subnetMask}`
}

export function usualGateway(cidr: string): string {
  const range = parse(cidr)
  return canonicalIp(
    (range instanceof Address4 ? range.startAddressExclusive() : range.startAddress()).correctForm(),
  )
}
