/** What passes from an instance to its replacement: volumes, interfaces and floating IPs. */
import { bootsFromVolume, type InputsOf, isObject, kinds } from '@sextant/resources'

import { nova } from '../../context.ts'
import type { Succession, Updating } from '../../driver.ts'
import { ProblemError } from '../../problem.ts'
import { point } from '../floating-ip-associate.ts'
import { pairId } from '../wire.ts'
import { requireStatus, TAKES_NICS, TAKES_VOLUMES } from './checks.ts'
import type { BlockDevice } from './disks.ts'
import { attachNic, detachNic, regroup } from './nic-steps.ts'
import { type NicRequest, remembered } from './nics.ts'
import { powerSteps } from './power.ts'
import type { Facts, Instance } from './read.ts'
import { readDependants, shuttingDown } from './remove.ts'
import { describeNic } from './rewire.ts'
import { attachVolume, detachVolume, SETS_FATE, spareVolume } from './volume-steps.ts'

type Update = Updating<Instance, Facts>
type Dependants = Awaited<ReturnType<typeof readDependants>>
type Part = Required<
  Pick<Succession<Instance>, 'inputs' | 'deleteFirst' | 'release' | 'acquire' | 'keeps' | 'losses'>
>

/** Unless they were changed, the devices are the ones that it has now, with their data, and not fresh ones. */
function nextDisks(
  { live, wanted, changed }: Update,
  volumes: Dependants['volumes'],
): Partial<InputsOf<Instance>> {
  const declared = wanted.blockDevices ?? []
  if (changed.has('blockDevices'))
    return bootsFromVolume(declared, true) && !changed.has('imageId')
      ? { imageId: undefined, ...imageOf(declared, wanted) }
      : {}
  const local = declared
    .filter((device) => device.destinationType === 'local' && device.sourceType === 'blank')
    .map((device) => ({ ...device, bootIndex: -1 }))
  const boot = volumes.find(({ id }) => id === live.facts?.bootVolume)
  if (!live.facts?.onVolume) return { blockDevices: local }
  // It never got as far as having its volume, so it is tried again as it was asked for.
  if (!boot) return {}
  const { diskBus, deviceType, volumeType } = declared.find((device) => device.bootIndex === 0) ?? {}
  const root: BlockDevice = changed.has('imageId')
    ? {
        sourceType: 'image',
        uuid: wanted.imageId,
        volumeType,
        volumeSize: boot.volume?.outputs.size ?? undefined,
      }
    : { sourceType: 'volume', uuid: boot.id }
  return {
    imageId: changed.has('imageId') ? wanted.imageId : undefined,
    blockDevices: [
      { diskBus, deviceType, ...root, bootIndex: 0, deleteOnTermination: boot.doomed },
      ...local,
    ],
  }
}

/** A device from an image that names none means the instance's. */
function imageOf(devices: BlockDevice[], { imageId }: Update['wanted']): Partial<InputsOf<Instance>> {
  return {
    blockDevices: devices.map((device) =>
      device.sourceType === 'image' ? { uuid: imageId, ...device } : device,
    ),
  }
}

async function passVolumes(update: Update, { volumes }: Dependants): Promise<Part> {
  const { ctx, live, wanted, changed, tracked } = update
  const inputs = nextDisks(update, volumes)
  const devices = inputs.blockDevices ?? wanted.blockDevices ?? []
  const named = volumes.filter(({ id }) =>
    devices.some(({ sourceType, uuid }) => sourceType === 'volume' && uuid === id),
  )
  // Volumes that the old block devices stood for end with them.
  const ending = [
    live.facts?.bootVolume,
    ...(changed.has('blockDevices') ? (remembered(tracked?.memo, 'volumes') ?? []) : []),
  ]
  const moving = volumes.filter((each) => !named.includes(each) && !ending.includes(each.id))
  const [atRisk] = named.filter((each) => each.doomed)
  if (atRisk && !(await nova(ctx).supports(SETS_FATE.later))) {
    throw new ProblemError(
      'unsupported',
      `The replacement needs the ${atRisk.text}, which Nova would delete with ${live.name}. Keeping it takes Nova 2.85, which this cloud lacks.`,
    )
  }
  if (moving.length > 0) requireStatus(ctx, live, [...TAKES_VOLUMES, 'SUSPENDED'])
  const keepsFate = await nova(ctx).supports(SETS_FATE.attach)
  return {
    inputs,
    deleteFirst: named.length > 0,
    release: [
      ...moving.map(({ id, text }) =>
        detachVolume(`Detach the ${text} from the old ${live.name}`, { volumeId: id }),
      ),
      ...named
        .filter((each) => each.doomed)
        .map(({ id, text }) => spareVolume(`Keep the ${text} from being deleted`, { volumeId: id })),
    ],
    acquire: moving.map(({ id, text, doomed, volume }) => {
      const args = { volumeId: id, doomed: doomed && keepsFate, shared: volume?.outputs.multiattach ?? false }
      return attachVolume(`Attach the ${text} to the new ${wanted.name}`, args, {
        carries: { kind: kinds.volumeAttach.name, id: pairId(live.id, id) },
      })
    }),
    keeps: [...named, ...moving].map(({ id }) => id),
    losses: volumes
      .filter((each) => each.id === live.facts?.bootVolume && !each.doomed && !named.includes(each))
      .map(
        ({ text }) =>
          `The system that it runs: the new instance starts from another disk. The old one is still on the ${text}.`,
      ),
  }
}

/** An address that the cloud picked is not kept, so that the old instance can serve until the new one is up. */
function nextNetworks({ wanted, changed, tracked }: Update): NicRequest[] | undefined {
  if (wanted.networkMode && !changed.has('networks')) return undefined
  const declared = tracked?.resolved.networks
  const wasAskedFor = (version: 'fixedIpV4' | 'fixedIpV6', address?: string) =>
    changed.has('networks') ||
    (Array.isArray(declared) && declared.some((nic) => isObject(nic) && nic[version] === address))
  return wanted.networks?.map((nic) => {
    const fixedIpV4 = !nic.port && wasAskedFor('fixedIpV4', nic.fixedIpV4) ? nic.fixedIpV4 : undefined
    return {
      ...nic,
      fixedIpV4,
      fixedIpV6:
        !nic.port && !fixedIpV4 && wasAskedFor('fixedIpV6', nic.fixedIpV6) ? nic.fixedIpV6 : undefined,
    }
  })
}

function passNics(update: Update, { floating }: Dependants): Part {
  const { live, wanted, tracked } = update
  const { nics = [], declared = [] } = live.facts ?? {}
  // Interfaces that were attached after the launch move as they are, with their addresses.
  const born = tracked?.resolved.networks === undefined ? remembered(tracked?.memo, 'born') : undefined
  const extra = nics.filter((nic) =>
    born && !update.changed.has('networks') ? !born.includes(nic.port) : !declared.includes(nic),
  )
  const networks = nextNetworks(update)?.filter(
    (_, index) => update.changed.has('networks') || !extra.some((nic) => nic === declared[index]),
  )
  const held = nics.filter((nic) =>
    networks?.some(
      (each) =>
        each.port === nic.port ||
        nic.addresses.some((address) => [each.fixedIpV4, each.fixedIpV6].includes(address)),
    ),
  )
  // Nova gives every new interface all of the instance's groups, where the old ones may each have had their own.
  const isCopy = networks && !update.changed.has('networks') && !update.changed.has('securityGroupIds')
  const regrouping = (isCopy ? declared.filter((nic) => !extra.includes(nic)) : []).flatMap((nic, index) =>
    nic.groups && !networks?.[index]?.port && nic.groups.length < (wanted.securityGroupIds?.length ?? 0)
      ? [
          regroup(`Restore the security groups of interface ${index + 1}`, {
            which: { index },
            add: nic.groups,
            drop: 'others',
          }),
        ]
      : [],
  )
  const canDetach = TAKES_NICS.includes(live.status ?? '')
  const isWired = wanted.networkMode !== 'none' || extra.length > 0
  const moving = isWired ? floating : []
  return {
    inputs: { networks },
    deleteFirst: held.length > 0 || (extra.length > 0 && !canDetach),
    release: (canDetach ? extra : []).map((nic) =>
      detachNic(`Detach ${describeNic(nic)} from the old ${live.name}`, {
        instanceId: live.id,
        port: nic.port,
      }),
    ),
    losses: extra
      .filter((nic) => nic.addresses.length > 1)
      .map((nic) => `Its hold on ${nic.addresses.slice(1).join(', ')}, unless you made that port yourself.`),
    acquire: [
      ...regrouping,
      ...extra.flatMap((nic) => {
        const [address] = nic.addresses
        const carries = { kind: kinds.interfaceAttach.name, id: pairId(live.id, nic.port) }
        return [
          attachNic(
            `Connect the new ${wanted.name} at ${describeNic(nic)}`,
            address ? { uuid: nic.network, address } : { port: nic.port },
            { carries },
          ),
          ...(address && nic.groups
            ? [
                regroup(`Restore the security groups of ${address}`, {
                  which: { address },
                  add: nic.groups,
                  drop: 'others',
                }),
              ]
            : []),
        ]
      }),
      ...moving.map((ip) => {
        const nic = nics.find(({ port }) => port === ip.port_id)
        const keepsAddress = nic && [...held, ...extra].includes(nic)
        const args = {
          floatingIp: ip.floating_ip_address,
          networkId: nic?.network,
          fixedIp: keepsAddress ? (ip.fixed_ip_address ?? undefined) : undefined,
        }
        return point(`Point ${ip.floating_ip_address} at the new ${wanted.name}`, args, {
          carries: { kind: kinds.floatingIpAssociate.name, id: ip.id },
        })
      }),
    ],
    keeps: [...[...held, ...extra].map(({ port }) => port), ...moving.map(({ id }) => id)],
  }
}

export async function planSuccession(update: Update): Promise<Succession<Instance>> {
  const { live, wanted, changed } = update
  const dependants = await readDependants(update)
  const [disks, nics] = [await passVolumes(update, dependants), passNics(update, dependants)]
  const keepsHints = wanted.availabilityZoneHints && !changed.has('availabilityZone')
  const networks = nics.inputs.networks
  const [group] = live.outputs.serverGroups
  const state = live.inputs.powerState
  return {
    inputs: {
      ...disks.inputs,
      networks,
      // With no networks named, Nova would pick one for an instance that had none.
      networkMode: networks?.length ? undefined : (wanted.networkMode ?? (networks && 'none')),
      availabilityZone: keepsHints ? undefined : wanted.availabilityZone,
      schedulerHints:
        wanted.schedulerHints ?? (group && !changed.has('schedulerHints') ? [{ group }] : undefined),
      // It has to be running while things are attached.
      powerState: 'active',
    },
    deleteFirst: disks.deleteFirst || nics.deleteFirst,
    // A volume that is taken from a running guest may be left half written.
    release: [
      ...(disks.release.length > 0 && (state === 'paused' || state === 'suspended')
        ? powerSteps(`the old ${live.name}`, state, 'shutoff')
        : []),
      ...(disks.release.length > 0 || wanted.stopBeforeDestroy
        ? shuttingDown(live, `the old ${live.name}`)
        : []),
      ...disks.release,
      ...nics.release,
    ],
    acquire: [
      ...nics.acquire,
      ...disks.acquire,
      ...powerSteps(`the new ${wanted.name}`, 'active', wanted.powerState ?? 'active'),
    ],
    keeps: [...disks.keeps, ...nics.keeps],
    losses: [...disks.losses, ...nics.losses],
    warnings: dependants.volumes
      .filter(({ id }) => disks.keeps.includes(id))
      .map(({ text }) => `The ${text} passes to the new instance, with its data.`),
    // What a volume holds is not known until the new instance has it.
    resets: changed.has('blockDevices') && 'imageId' in disks.inputs ? ['imageId'] : [],
    touches: dependants.floating.map(({ id }) => ({ kind: kinds.floatingIp.name, id })),
  }
}
