export const toNumber = (address: string): number =>
  address.split('.').reduce((sum, octet) => sum * 256 + Number(octet), 0)

export const toAddress = (value: number): string =>
  [24, 16, 8, 0].map((shift) => (value >>> shift) & 255).join('.')

/** A block's first and last addresses. The gateway follows the first, and the rest but the last are for ports. */
export function rangeOf(cidr: string) {
  const [address = '', prefix] = cidr.split('/')
  const size = 2 ** (32 - Number(prefix))
  const first = Math.floor(toNumber(address) / size) * size
  const last = first + size - 1
  return {
    first,
    last,
    gateway: first + 1,
    poolStart: first + 2,
    poolEnd: last - 1,
    cidr: `${toAddress(first)}/${prefix}`,
  }
}

export function isHostIn(cidr: string, address: string): boolean {
  const { first, last } = rangeOf(cidr)
  return toNumber(address) > first && toNumber(address) < last
}

export const macFor = (portId: string): string =>
  ['fa:16:3e', portId.slice(0, 2), portId.slice(2, 4), portId.slice(4, 6)].join(':')
