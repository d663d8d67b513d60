/** Mistakes that Nova would find only later, or report without naming the field. */
import { describeStatus, type FieldError, formatAmount, type InputsOf, kinds } from '@sextant/resources'

import { type Context, isAdmin } from '../../context.ts'
import type { Live, Planning } from '../../driver.ts'
import { invalid, ProblemError } from '../../problem.ts'
import { plannedRanges } from '../planned-ranges.ts'
import { instanceOf, portAt } from '../port.ts'
import { overlap, spanOf } from '../ranges.ts'
import type { NicRequest } from './nics.ts'
import type { Instance } from './read.ts'

export const TAKES_NICS = ['ACTIVE', 'PAUSED', 'SHUTOFF']
export const TAKES_VOLUMES = [...TAKES_NICS, 'VERIFY_RESIZE', 'SHELVED', 'SHELVED_OFFLOADED']

/** A status that will pass by itself is waited out. `path`: the field to blame, if any. */
export function requireStatus(
  ctx: Context,
  instance: Live<Instance> | undefined,
  allowed: string[],
  path?: string,
): void {
  if (instance) requireUnlocked(ctx, instance)
  const { label, tone } = describeStatus(instance?.status ?? '')
  if (!instance || tone === 'busy' || allowed.includes(instance.status ?? '')) return
  const message = `Nova cannot do this while the status of ${instance.name} is “${label}”.`
  throw path ? invalid({ path, message }) : new ProblemError('conflict', message)
}

export function requireUnlocked(ctx: Context, { name, outputs }: Live<Instance>): void {
  if (outputs.locked && !isAdmin(ctx))
    throw new ProblemError('conflict', `${name} is locked. Unlock it first.`)
}

/** `onVolume`: the root disk is a volume, whose size is not the flavor's. */
export async function checkImageFits(
  { find }: Planning,
  inputs: Partial<InputsOf<Instance>>,
  blame: 'flavorId' | 'imageId',
  onVolume = false,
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
  const short = (what: string, unit: 'MiB' | 'GiB', needs: number | null, has?: number) =>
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
    ...short('memory', 'MiB', image.outputs.minRam, flavor.inputs.ram),
    ...(onVolume ? [] : short('disk', 'GiB', image.outputs.minDisk, flavor.inputs.disk)),
  ]
}

/** `holder`: the instance that may already have the port. */
export function checkPortIsFree(
  port: Live<typeof kinds.port> | undefined,
  path: string,
  holder?: string,
): FieldError[] {
  return port?.outputs.attached && port.outputs.instanceId !== holder
    ? [{ path, message: 'This port is in use.' }]
    : []
}

export async function checkAddress(
  planning: Planning,
  network: Live<typeof kinds.network> | undefined,
  address: string | undefined,
  [networkPath, addressPath]: [string, string],
  holder?: string,
): Promise<FieldError[]> {
  if (!network) return []
  const { ctx, find } = planning
  const planned = await plannedRanges(planning, network.id)
  if (network.outputs.subnets.length + planned.length === 0)
    return [
      {
        path: networkPath,
        message: `The network ${network.name} has no subnet, so it has no address to give.`,
      },
    ]
  if (!address) return []
  const port = await portAt(ctx, network.id, address)
  if (port && port.device_id !== holder) {
    const user = await find(kinds.instance, instanceOf(port) ?? undefined)
    return [{ path: addressPath, message: `${address} is taken by ${user?.name ?? 'a port'}.` }]
  }
  const subnets = await Promise.all(network.outputs.subnets.map((id) => find(kinds.subnet, id)))
  const ranges = [...subnets.map((subnet) => subnet?.outputs.cidr), ...planned].flatMap((cidr) => cidr ?? [])
  return ranges.length === 0 ||
    planned.includes(undefined) ||
    ranges.some((cidr) => overlap(spanOf(cidr), spanOf(address)))
    ? []
    : [
        {
          path: addressPath,
          message: `${address} is not on the network ${network.name}, which has ${ranges.join(', ')}.`,
        },
      ]
}

/** For an interface that is about to be made. */
export async function checkNic(
  planning: Planning,
  nic: NicRequest,
  index: number,
  holder?: string,
): Promise<FieldError[]> {
  const at = (name: string) => `networks.${index}.${name}`
  const [network, port] = await Promise.all([
    planning.find(kinds.network, nic.uuid),
    planning.find(kinds.port, nic.port),
  ])
  const [address, addressPath] = nic.fixedIpV4
    ? [nic.fixedIpV4, at('fixedIpV4')]
    : [nic.fixedIpV6, at('fixedIpV6')]
  if (port) {
    if (network && port.outputs.networkId !== network.id)
      return [{ path: at('port'), message: `This port is not on the network ${network.name}.` }]
    if (address && !port.outputs.fixedIps.includes(address))
      return [{ path: addressPath, message: 'An existing port already has its address.' }]
    return checkPortIsFree(port, at('port'), holder)
  }
  if (nic.fixedIpV4 && nic.fixedIpV6)
    return [
      {
        path: at('fixedIpV6'),
        message: 'Nova takes one fixed address for a new interface. For two, bring a port that has both.',
      },
    ]
  return checkAddress(planning, network, address, [at('uuid'), addressPath], holder)
}
