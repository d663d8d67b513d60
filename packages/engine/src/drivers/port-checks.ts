/** What Neutron would refuse of a port. */
import { type FieldError, type InputsOf, kinds } from '@sextant/resources'

import type { Planning } from '../driver.ts'
import { called } from './neutron-steps.ts'
import { plannedRanges } from './planned-ranges.ts'
import { instanceOf, portAt } from './port.ts'
import { isHostIn } from './ranges.ts'

type Values = Partial<InputsOf<typeof kinds.port>>

/** `own`: the port that may already have the addresses. */
export async function addressErrors(planning: Planning, values: Values, own?: string): Promise<FieldError[]> {
  const { ctx, find } = planning
  const network = await find(kinds.network, values.networkId)
  const subnets = await Promise.all(network?.outputs.subnets.map((id) => find(kinds.subnet, id)) ?? [])
  const all = [
    ...subnets.map((each) => each?.inputs.cidr),
    ...(await plannedRanges(planning, values.networkId ?? '')),
  ]
  const found = (values.fixedIps ?? []).map(async ({ subnetId, ipAddress }, index) => {
    const at = (part: string, message: string) => [{ path: `fixedIps.${index}.${part}`, message }]
    const subnet = await find(kinds.subnet, subnetId)
    if (subnet && subnet.inputs.networkId !== network?.id)
      return at('subnetId', `${called(subnet)} is on another network.`)
    if (!ipAddress) return []
    const ranges = subnetId ? [subnet?.inputs.cidr] : all
    if (ranges.every((range) => range && !isHostIn(range, ipAddress)))
      return at(
        'ipAddress',
        `${ipAddress} is not a usable address of ${ranges.join(' or ') || 'a network with no subnet'}.`,
      )
    const holder = network && (await portAt(ctx, network.id, ipAddress))
    if (!holder || holder.id === own) return []
    const instance = await find(kinds.instance, instanceOf(holder) ?? undefined)
    return at('ipAddress', `${ipAddress} is taken by ${instance?.name ?? (holder.name || 'another port')}.`)
  })
  return (await Promise.all(found)).flat()
}

export function securityErrors(values: Values): FieldError[] {
  const hasGroups = Boolean(values.securityGroupIds?.length)
  if (hasGroups && values.noSecurityGroups)
    return [{ path: 'securityGroupIds', message: 'A port without security groups cannot have these.' }]
  return (['securityGroupIds', 'allowedAddressPairs'] as const)
    .filter((name) => values.portSecurityEnabled === false && values[name]?.length)
    .map((path) => ({ path, message: 'This needs port security.' }))
}
