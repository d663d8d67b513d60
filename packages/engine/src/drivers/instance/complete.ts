/** The parts of an instance that Nova's own description leaves out. */
import { path } from '@sextant/openstack'
import type { Inputs } from '@sextant/resources'
import { z } from 'zod'

import { type Context, glance, neutron } from '../../context.ts'
import type { Live } from '../../driver.ts'
import type { Tracked } from '../../store.ts'
import { pick } from '../../tracking.ts'
import { volumes } from '../volume.ts'
import { maybeText, orGap } from '../wire.ts'
import { divideNics, type Nic, readNics } from './nics.ts'
import { type Facts, type Instance, readAttachments, readFlavorId, readPassword } from './read.ts'
import { MONITORING_KEY } from './user-data.ts'

type Whole = Live<Instance, Facts>

async function readImage(ctx: Context, live: Whole): Promise<{ imageId?: string; bootVolume?: string }> {
  if (!live.facts?.onVolume) return { imageId: live.inputs.imageId }
  const bootVolume = (await readAttachments(ctx, live.id))[0]?.volumeId
  const volume = bootVolume ? await volumes.find(ctx, bootVolume) : undefined
  return { imageId: volume?.outputs.imageId ?? undefined, bootVolume }
}

async function readImageName(ctx: Context, id: string): Promise<string | undefined> {
  const image = await glance(ctx).find(path`/images/${id}`, {
    schema: z.object({ name: maybeText }),
    timeoutMs: ctx.patienceMs,
  })
  return image?.name ?? undefined
}

async function readWiring(ctx: Context, { id, outputs }: Whole): Promise<Pick<Facts, 'nics' | 'groupNames'>> {
  const nics = await readNics(
    ctx,
    id,
    outputs.addresses.map(({ address }) => address),
    ctx.patienceMs,
  )
  const ids = groupsOf(nics)
  const call = {
    key: 'security_groups',
    schema: z.object({ id: z.string(), name: z.string() }),
    query: { id: ids, fields: ['id', 'name'] },
    timeoutMs: ctx.patienceMs,
  }
  const groups = ids.length > 0 ? await neutron(ctx).list('/security-groups', call) : []
  return { nics, groupNames: Object.fromEntries(groups.map((group) => [group.id, group.name])) }
}

const groupsOf = (nics: Nic[]) => [...new Set(nics.flatMap((nic) => nic.groups ?? []))]

export async function completeInstance(ctx: Context, found: Live<Instance>): Promise<Whole> {
  const live = found as Whole
  const gaps: NonNullable<Live['gaps']> = []
  const readingImage = orGap(gaps, ['imageId', 'imageName'], () => readImage(ctx, live))
  const [flavorId, image, imageName, wiring, passwordData] = await Promise.all([
    orGap(gaps, ['flavorId'], () => readFlavorId(ctx, live.id)),
    readingImage,
    readingImage.then(({ imageId } = {}) =>
      imageId ? orGap(gaps, ['imageName'], () => readImageName(ctx, imageId)) : undefined,
    ),
    orGap(gaps, ['networks', 'securityGroupIds', 'securityGroups'], () => readWiring(ctx, live)),
    // A reader may not ask, which is no gap in the inputs.
    live.inputs.keyPair ? orGap([], [], () => readPassword(ctx, live.id)) : undefined,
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
