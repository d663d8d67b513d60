/** What Neutron would refuse of a subnet's addresses. */
import { type FieldError, type InputsOf, kinds } from '@sextant/resources'

import type { Creating } from '../driver.ts'
import { called, isDoomed } from './neutron-steps.ts'
import { plannedRanges } from './planned-ranges.ts'
import { isHostIn, overlap, spanOf, versionOf } from './ranges.ts'

type Values = Partial<InputsOf<typeof kinds.subnet>>

function poolErrors(cidr: string, { allocationPools = [] }: Values): FieldError[] {
  return allocationPools.flatMap((pool, index) => {
    const at = (part: string, message: string) => ({ path: `allocationPools.${index}.${part}`, message })
    const outside = (['start', 'end'] as const).filter((part) => !isHostIn(cidr, pool[part]))
    if (outside.length > 0) return outside.map((part) => at(part, `${cidr} cannot give out ${pool[part]}.`))
    const span = spanOf(pool.start, pool.end)
    if (span.last < span.first) return at('end', 'The pool ends before it starts.')
    const other = allocationPools.slice(0, index).find(({ start, end }) => overlap(span, spanOf(start, end)))
    return other ? at('start', `This overlaps the pool from ${other.start} to ${other.end}.`) : []
  })
}

function gatewayError(
  cidr: string,
  { gatewayIp, noGateway, allocationPools = [] }: Values,
): string | undefined {
  if (!gatewayIp) return undefined
  if (noGateway) return 'A subnet without a gateway cannot have this address.'
  // An IPv6 router may take the first address of the range, or a link-local one.
  const isInside =
    versionOf(cidr) === 6
      ? [cidr, 'fe80::/10'].some((range) => overlap(spanOf(range), spanOf(gatewayIp)))
      : isHostIn(cidr, gatewayIp)
  if (!isInside) return `${gatewayIp} is not a usable address of ${cidr}.`
  const pool = allocationPools.find(({ start, end }) => overlap(spanOf(start, end), spanOf(gatewayIp)))
  return (
    pool && `The gateway ${gatewayIp} lies in the pool from ${pool.start} to ${pool.end}. Move one of them.`
  )
}

export function addressErrors(cidr: string, values: Values, blamed = 'gatewayIp'): FieldError[] {
  const message = gatewayError(cidr, values)
  return [...poolErrors(cidr, values), ...(message ? [{ path: blamed, message }] : [])]
}

export function modeErrors(cidr: string, values: Values): FieldError[] {
  const { ipVersion, enableDhcp = true, ipv6AddressMode, ipv6RaMode } = values
  const [version, bits] = [versionOf(cidr), Number(cidr.split('/')[1])]
  const mode = ipv6AddressMode ?? ipv6RaMode
  const modePath = ipv6AddressMode ? 'ipv6AddressMode' : 'ipv6RaMode'
  const checks: [unknown, string, string][] = [
    [ipVersion && ipVersion !== version, 'ipVersion', `${cidr} is an IPv${version} range.`],
    [bits === 0, 'cidr', 'A subnet cannot hold every address.'],
    [enableDhcp && bits > (version === 4 ? 30 : 126), 'cidr', 'This range is too small for DHCP.'],
    [mode && version === 4, modePath, 'Only an IPv6 subnet takes this.'],
    [mode && !enableDhcp, 'enableDhcp', 'The IPv6 modes need DHCP.'],
    [ipv6RaMode && ipv6RaMode !== mode, 'ipv6RaMode', 'Give both modes the same value, or only one of them.'],
    [
      version === 6 && mode && mode !== 'dhcpv6-stateful' && bits !== 64,
      'cidr',
      `${mode} needs a /64 range.`,
    ],
  ]
  return checks.filter(([isBroken]) => isBroken).map(([, path, message]) => ({ path, message }))
}

export async function placeErrors(planning: Creating<typeof kinds.subnet>): Promise<FieldError[]> {
  const { inputs, replaces, find } = planning
  const network = await find(kinds.network, inputs.networkId)
  if (network?.foreign)
    return [{ path: 'networkId', message: `${called(network)} is another project’s network.` }]
  const clashes = (cidr?: string) => cidr !== undefined && overlap(spanOf(cidr), spanOf(inputs.cidr))
  const siblings = await Promise.all(network?.outputs.subnets.map((id) => find(kinds.subnet, id)) ?? [])
  const rival = siblings.find((each) => each?.id !== replaces?.id && clashes(each?.inputs.cidr))
  if (rival) {
    const advice = isDoomed(planning, kinds.subnet, rival.id)
      ? ' Delete that in a plan of its own first.'
      : ''
    return [
      { path: 'cidr', message: `This overlaps ${rival.inputs.cidr}, the subnet ${called(rival)}.${advice}` },
    ]
  }
  // A new subnet is among the planned ones itself.
  const planned = (await plannedRanges(planning, inputs.networkId)).filter(clashes)
  return planned.length > (replaces ? 0 : 1)
    ? [{ path: 'cidr', message: 'This overlaps another subnet of this plan.' }]
    : []
}
