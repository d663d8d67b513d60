import fc from 'fast-check'
import { expect, test } from 'vitest'

import { freeRange, overlap } from './ranges.ts'
import { blankSetup, readSetup } from './setup.ts'

const PUBLIC = { id: 'outside', name: 'public', status: 'ACTIVE', external: true }
const PRIVATE = { id: 'inside', name: 'private', status: 'ACTIVE', external: false }
const SUBNET = { id: 'subnet', name: 'office', status: null, cidr: '10.10.0.0/23' }

const bitsOf = (cidr: string) => {
  const [address = '', length] = cidr.split('/')
  return address
    .split('.')
    .map((octet) => Number(octet).toString(2).padStart(8, '0'))
    .join('')
    .slice(0, Number(length))
}
const range = fc
  .tuple(
    fc.constantFrom('10.10', '10.20', '192.168'),
    fc.nat(3),
    fc.nat(255),
    fc.integer({ min: 6, max: 32 }),
  )
  .map(([block, third, fourth, length]) => `${block}.${third}.${fourth}/${length}`)

test('two ranges overlap when the bits of one begin the other, and a free range overlaps none', () => {
  fc.assert(
    fc.property(range, range, fc.string(), (a, b, noise) => {
      expect(overlap(a, b)).toBe(bitsOf(a).startsWith(bitsOf(b)) || bitsOf(b).startsWith(bitsOf(a)))
      const free = freeRange([a, b, noise, 'fd00::/64']) ?? a
      expect([a, b].filter((each) => overlap(free, each))).toEqual([])
    }),
    { seed: 7, numRuns: 50 },
  )
})

test('it starts from a free name and range, and names what a typed range overlaps', () => {
  const setup = blankSetup([PUBLIC, PRIVATE], [SUBNET])
  expect(setup).toMatchObject({ name: 'private-2', cidr: '10.10.2.0/24', externalNetworkId: 'outside' })
  const { parts, errors } = readSetup(setup, 'setup')
  expect(errors).toEqual([])
  expect(parts.map(({ change }) => change.kind)).toEqual(['network', 'subnet', 'router', 'routerInterface'])
  expect(
    readSetup({ ...setup, cidr: ' 10.0.0.0/8 ', dnsNameservers: ['nine'] }, 'setup').errors,
  ).toMatchObject([
    { path: 'setup.cidr', message: 'This overlaps 10.10.0.0/23, the range of the subnet office.' },
    { path: 'setup.dnsNameservers' },
  ])
})

test('a cloud with no outside network gets no router', () => {
  const { parts } = readSetup(blankSetup([], []), 'setup')
  expect(parts.map(({ change }) => change.kind)).toEqual(['network', 'subnet'])
})
