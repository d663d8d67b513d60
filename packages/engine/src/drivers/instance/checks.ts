/** Mistakes that Nova would find only later, or report without naming the field. */
import { BlockList } from 'node:net'

import { type FieldError, formatAmount, type InputsOf, kinds, type Ref } from '@sextant/resources'

import type { Planning } from '../../driver.ts'
import type { NicRequest } from './nics.ts'
import type { Instance } from './read.ts'

export async function checkImageFits(
  { find }: Planning,
  inputs: Partial<InputsOf<Instance>>,
  blame: 'flavorId' | 'imageId',
): Promise<FieldError[]> {
  const [flavor, image] = await Promise.all([
    find(kinds.flavor, inputs.flavorId),
    find(kinds.image, inputs.imageId),
  ])
  if (!flavor || !image) return []
  if (image.status !== 'active')
    return [
      {
        path: 'imageId',
        message: `The image ${image.name} is ${image.status}, so nothing can boot from it.`,
      },
    ]
  const short = (what: string, unit: 'MiB' | 'GiB', needs: number | null, has: number | null) =>
    // A flavor with no disk size takes the image's.
    needs && has && needs > has
      ? [
          {
            path: blame,
            message: `${image.name} needs ${formatAmount(needs, unit)} of ${what}, and ${flavor.name} has ${formatAmount(has, unit)}.`,
          },
        ]
      : []
  return [
    ...short('memory', 'MiB', image.outputs.minRam, flavor.outputs.ram),
    ...short('disk', 'GiB', image.outputs.minDisk, flavor.outputs.disk),
  ]
}

function contains(cidr: string, address: string): boolean {
  const [base = '', bits] = cidr.split('/')
  if (base.includes(':')) return false
  const range = new BlockList()
  range.addSubnet(base, Number(bits))
  return range.check(address)
}

/** `holder`: the instance that may already have the port. */
export async function checkNic(
  { find }: Planning,
  nic: NicRequest<string | Ref>,
  index: number,
  holder?: string,
): Promise<FieldError[]> {
  const blame = (field: string, message: string) => [{ path: `networks.${index}.${field}`, message }]
  const [network, port] = await Promise.all([find(kinds.network, nic.uuid), find(kinds.port, nic.port)])
  if (port) {
    if (port.outputs.attached && port.outputs.instanceId !== holder)
      return blame('port', 'This port is in use.')
    if (network && port.outputs.networkId !== network.id)
      return blame('port', `This port is not on the network ${network.name}.`)
    if (nic.fixedIpV4 && !port.outputs.fixedIps.includes(nic.fixedIpV4))
      return blame('fixedIpV4', 'An existing port already has its address.')
    return []
  }
  if (!network) return []
  if (network.outputs.subnets.length === 0)
    return blame('uuid', `The network ${network.name} has no subnet, so it has no address to give.`)
  const address = nic.fixedIpV4
  if (!address) return []
  const subnets = await Promise.all(network.outputs.subnets.map((id) => find(kinds.subnet, id)))
  const ranges = subnets.flatMap((subnet) => subnet?.outputs.cidr ?? [])
  return ranges.length === 0 || ranges.some((cidr) => contains(cidr, address))
    ? []
    : blame('fixedIpV4', `${address} is not on the network ${network.name}, which has ${ranges.join(', ')}.`)
}
