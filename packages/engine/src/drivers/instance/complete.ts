/** The parts of an instance that Nova's own description leaves out. */
import type { Inputs } from '@sextant/resources'
import { z } from 'zod'

import type { Context } from '../../context.ts'
import type { Live } from '../../driver.ts'
import type { Tracked } from '../../store.ts'
import { pick } from '../../tracking.ts'
import { orGap } from '../wire.ts'
import { divideNics, type Nic, toNics } from './nics.ts'
import type { Reads } from './one-by-one.ts'
import type { Facts, Instance } from './read.ts'
import { readsFor } from './survey.ts'
import { MONITORING_KEY } from './user-data.ts'

type Whole = Live<Instance, Facts>

async function readImage(reads: Reads, live: Whole): Promise<{ imageId?: string; bootVolume?: string }> {
  if (!live.facts?.onVolume) return { imageId: live.inputs.imageId }
  const bootVolume = await reads.bootVolume(live)
  const volume = bootVolume ? await reads.volume(bootVolume) : undefined
  return { imageId: volume?.outputs.imageId ?? undefined, bootVolume }
}

async function readWiring(reads: Reads, { id, outputs }: Whole): Promise<Pick<Facts, 'nics' | 'groupNames'>> {
  const order = outputs.addresses.map(({ address }) => address)
  const nics = toNics(await reads.ports(id), order)
  return { nics, groupNames: await reads.groupNames(groupsOf(nics)) }
}

const groupsOf = (nics: Nic[]) => [...new Set(nics.flatMap((nic) => nic.groups ?? []))]

export async function completeInstance(ctx: Context, found: Live<Instance>): Promise<Whole> {
  const live = found as Whole
  const reads = readsFor(ctx, live.id)
  const gaps: NonNullable<Live['gaps']> = []
  const readingImage = orGap(gaps, ['imageId', 'imageName'], () => readImage(reads, live))
  const [flavorId, image, imageName, wiring, passwordData] = await Promise.all([
    orGap(gaps, ['flavorId'], () => reads.flavorId(live.id)),
    readingImage,
    readingImage.then(({ imageId } = {}) =>
      imageId ? orGap(gaps, ['imageName'], () => reads.imageName(imageId)) : undefined,
    ),
    orGap(gaps, ['networks', 'securityGroupIds', 'securityGroups'], () => readWiring(reads, live)),
    // A reader may not ask, which is no gap in the inputs.
    live.inputs.keyPair ? orGap([], [], () => reads.password(live.id)) : undefined,
  ])
  return {
    ...live,
    inputs: {
      ...live.inputs,
      flavorId,
      imageId: image?.imageId,
      imageName,
      metadata: live.outputs.allMetadata,
      tags: live.outputs.allTags,
    },
    outputs: { ...live.outputs, passwordData: passwordData ?? null },
    gaps,
    facts: { ...live.facts, ...wiring, bootVolume: image?.bootVolume, stamp: image?.imageId },
  }
}

const reimagedSchema = z.object({
  bootVolume: z.string(),
  stamp: z.string(),
  imageId: z.string(),
  imageName: z.string().optional(),
})

/** Cinder may go on naming a volume's first image after a rebuild has written another to it. */
function imageOf({ facts }: Whole, tracked?: Tracked): Whole['inputs'] {
  const { bootVolume, stamp, imageId, imageName } =
    reimagedSchema.safeParse(tracked?.memo.reimaged).data ?? {}
  return bootVolume && bootVolume === facts?.bootVolume && stamp === facts.stamp ? { imageId, imageName } : {}
}

export function narrowInstance(live: Whole, tracked?: Tracked, wanted?: Inputs): Whole {
  const { outputs, facts } = live
  const inputs = { ...live.inputs, ...imageOf(live, tracked) }
  const metadata = tracked?.resolved.cloudMonitoring
    ? (pick(outputs.allMetadata, (key) => key !== MONITORING_KEY) as typeof outputs.allMetadata)
    : inputs.metadata
  if (!facts?.nics) return { ...live, inputs: { ...inputs, metadata } }

  const { declared, grouped, ...division } = divideNics(facts.nics, tracked, wanted)
  // A failed build has no interfaces, which says nothing about the networks that it was meant to have.
  const isUnbuilt = facts.nics.length === 0 && (live.status === 'ERROR' || live.status === 'BUILD')
  const networks = isUnbuilt
    ? (tracked?.resolved.networks as typeof division.networks | undefined)
    : division.networks
  // With no port to put them on, the groups are simply those that were asked for.
  const asked = z.array(z.string()).safeParse(tracked?.resolved.securityGroupIds).data
  const securityGroupIds = grouped.length > 0 ? groupsOf(grouped) : (asked ?? groupsOf(declared))
  const names = securityGroupIds.flatMap((id) => facts.groupNames?.[id] ?? [])
  const access = division.networks.find((nic) => nic.accessNetwork)
  return {
    ...live,
    inputs: {
      ...inputs,
      metadata,
      networks,
      securityGroupIds,
      securityGroups: names.length === securityGroupIds.length ? names : undefined,
    },
    outputs: {
      ...outputs,
      accessIpV4: access?.fixedIpV4 ?? outputs.accessIpV4,
      accessIpV6: access?.fixedIpV6 ?? outputs.accessIpV6,
    },
    facts: { ...facts, declared, grouped },
  }
}
