/** A network, its subnet and a router to the outside, as the changes of one plan. */
import { type FieldError, kinds, type Row } from '@sextant/resources'

import { readCreate, type Reading } from '../forms/parts.ts'
import { freeRange, overlap } from './ranges.ts'

export interface Setup {
  name: string
  cidr: string
  externalNetworkId: string
  dnsNameservers: string[]
  /** What was there when the form opened. What a failed attempt has made since is no obstacle. */
  found: { subnets: { name: string; cidr: string }[]; hasOutside: boolean }
}

export function blankSetup(networks: Row[], subnets: Row[]): Setup {
  const names = new Set(networks.map(({ name }) => name))
  let name = 'private'
  for (let number = 2; names.has(name); number += 1) name = `private-${number}`
  const outside = networks.find(({ external }) => external)
  const ranges = subnets.map((subnet) => ({ name: subnet.name || subnet.id, cidr: String(subnet.cidr) }))
  return {
    name,
    cidr: freeRange(ranges.map(({ cidr }) => cidr)) ?? '',
    externalNetworkId: outside?.id ?? '',
    dnsNameservers: [],
    found: { subnets: ranges, hasOutside: outside !== undefined },
  }
}

/** Each key holds what its change depends on, so that another attempt knows what is made already. */
const keyOf = (what: string, { name }: Setup) => `${what} ${name.trim().slice(0, 50)}`.trim()

export const networkOf = (setup: Setup) => ({ $ref: keyOf('network', setup) })

/** `under`: where the form holds these values. */
export function readSetup(setup: Setup, under: string): Reading {
  const { externalNetworkId, dnsNameservers, found } = setup
  const [name, cidr] = [setup.name.trim(), setup.cidr.trim()]
  const at = (fallback: keyof Setup) => (path: string) => {
    const [field = ''] = path.split('.')
    return `${under}.${field in setup ? field : fallback}`
  }
  const networkId = networkOf(setup)
  const subnetId = { $ref: `${keyOf('subnet', setup)} ${cidr.slice(0, 20)}`.trim() }
  const routerId = { $ref: keyOf('router', setup) }
  const named = (what: string) => `${name.slice(0, 240)}-${what}`
  const readings = [
    readCreate(networkId.$ref, kinds.network, { name }, at('name')),
    readCreate(
      subnetId.$ref,
      kinds.subnet,
      { name: named('subnet'), networkId, cidr, dnsNameservers },
      at('cidr'),
    ),
  ]
  if (externalNetworkId) {
    readings.push(
      readCreate(
        routerId.$ref,
        kinds.router,
        { name: named('router'), externalNetworkId },
        at('externalNetworkId'),
      ),
      readCreate(`interface of ${subnetId.$ref}`, kinds.routerInterface, { routerId, subnetId }, at('cidr')),
    )
  }

  const errors: FieldError[] = []
  const blame = (field: keyof Setup, message: string) => errors.push({ path: `${under}.${field}`, message })
  const clash = found.subnets.find((each) => overlap(cidr, each.cidr))
  if (!name) blame('name', 'This is required.')
  if (!cidr || cidr.includes(':')) blame('cidr', 'Enter an IPv4 range, such as 10.10.0.0/24.')
  if (clash) blame('cidr', `This overlaps ${clash.cidr}, the range of the subnet ${clash.name}.`)
  return {
    parts: readings.flatMap(({ parts }) => parts),
    errors: [...errors, ...readings.flatMap((each) => each.errors)],
  }
}
