/** Creating, changing and deleting volumes. Reading them is apart, as instances need that too. */
import { path, type VersionRange } from '@sextant/openstack'
import { formatAmount, kinds } from '@sextant/resources'

import { cinder } from '../context.ts'
import {
  type Creating,
  type Draft,
  type Driver,
  joinDrafts,
  listAll,
  touching,
  type Updating,
} from '../driver.ts'
import { invalid, ProblemError } from '../problem.ts'
import { defineStep } from '../step.ts'
import { cinderSteps, isAtRest } from './cinder.ts'
import { withoutLaunchDisks } from './instance/launch-disks.ts'
import { snapshots } from './snapshot.ts'
import { describeVolume, volumes } from './volume.ts'
import { deleteIfThere, pairId } from './wire.ts'

type Volume = typeof kinds.volume

const { read, create, relabel, remove } = cinderSteps('volume', volumes)

const GROWS_ATTACHED = { min: '3.42' }

const gib = (size: number) => formatAmount(size, 'GiB')

/** Cinder gives up on these by going back to rest, with the old value and no word of why. */
const reshape = defineStep<{
  body: object
  version?: VersionRange
  field: 'size' | 'volumeType'
  to: string | number
}>('volume.reshape', {
  ready: async ({ ctx, id }) => isAtRest(await read(ctx, id)),
  call: ({ ctx, id, args: { body, version } }) =>
    cinder(ctx).request('POST', path`/volumes/${id}/action`, { body, version }),
  async look({ ctx, id, args }) {
    const live = await read(ctx, id)
    return isAtRest(live) && live.inputs[args.field] !== args.to ? 'absent' : 'arrived'
  },
  async done({ ctx, id, args: { field, to } }) {
    const live = await read(ctx, id)
    if (!isAtRest(live) || live.inputs[field] === to) return isAtRest(live)
    const advice = field === 'size' ? '' : ' If the type is on other storage, allow the data to be moved.'
    throw new ProblemError('cloudError', `Cinder left the volume as it was.${advice}`)
  },
  timeoutMs: 6 * 60 * 60_000,
})

const setMetadata = defineStep<{ metadata: Record<string, string> }>('volume.setMetadata', {
  call: ({ ctx, id, args }) => cinder(ctx).request('POST', path`/volumes/${id}/metadata`, { body: args }),
})

const dropMetadata = defineStep<{ key: string }>('volume.dropMetadata', {
  call: ({ ctx, id, args }) => deleteIfThere(cinder(ctx), path`/volumes/${id}/metadata/${args.key}`),
})

async function planCreate({ inputs, find }: Creating<Volume>): Promise<Draft> {
  const { name, size, description, metadata } = inputs
  const [image, snapshot, source] = await Promise.all([
    find(kinds.image, inputs.imageId),
    find(kinds.snapshot, inputs.snapshotId),
    find(kinds.volume, inputs.sourceVolId),
  ])
  const imageNeeds = Math.max(image?.outputs.minDisk ?? 0, Math.ceil((image?.outputs.size ?? 0) / 2 ** 30))
  const least = (snapshot ?? source)?.outputs.size ?? imageNeeds
  if (size < least)
    throw invalid({
      path: 'size',
      message: `${(image ?? snapshot ?? source)?.name || 'Its source'} needs ${gib(least)}.`,
    })
  const fields = {
    name,
    size,
    description,
    metadata,
    volume_type: inputs.volumeType,
    availability_zone: inputs.availabilityZone,
    imageRef: inputs.imageId,
    snapshot_id: inputs.snapshotId,
    source_volid: inputs.sourceVolId,
  }
  return {
    steps: [create(`Create the ${gib(size)} volume ${name ?? ''}`.trim(), { fields })],
    warnings: source?.outputs.attachedTo.length
      ? [`${source.name} is attached, so the copy may catch it in the middle of a write.`]
      : [],
    usage: { volumes: 1, gigabytes: size },
  }
}

async function planGrowth({
  ctx,
  live,
  wanted: { size = 0, enableOnlineResize },
}: Updating<Volume, unknown>): Promise<Draft> {
  const [now = 0, isAttached] = [live.inputs.size, live.outputs.attachedTo.length > 0]
  const refusal = (message: string) => invalid({ path: 'size', message })
  if (size < now)
    throw refusal(
      `A volume cannot shrink: its file system may use all of its ${gib(now)}. Copy the files to a smaller one.`,
    )
  if (isAttached && enableOnlineResize === false)
    throw refusal('It is attached, and enableOnlineResize is off.')
  if (isAttached && !(await cinder(ctx).supports(GROWS_ATTACHED)))
    throw refusal('This cloud’s Cinder cannot extend a volume that is attached. Detach it first.')
  const args = { body: { 'os-extend': { new_size: size } }, version: isAttached ? GROWS_ATTACHED : undefined }
  return {
    verb: 'extend',
    steps: [
      reshape(
        `Extend ${live.name} to ${gib(size)}`,
        { ...args, field: 'size', to: size },
        { settles: ['size'] },
      ),
    ],
    warnings: ['It cannot shrink again. To use the new space, grow its file system too.'],
    usage: { gigabytes: size - now },
  }
}

function planRetype({
  live,
  wanted: { volumeType = '', volumeRetypePolicy = 'never' },
}: Updating<Volume, unknown>): Draft {
  const body = { 'os-retype': { new_type: volumeType, migration_policy: volumeRetypePolicy } }
  return {
    steps: [
      reshape(
        `Change the type of ${live.name}`,
        { body, field: 'volumeType', to: volumeType },
        { settles: ['volumeType'] },
      ),
    ],
    warnings:
      volumeRetypePolicy === 'never'
        ? []
        : ['If the type is on other storage, Cinder copies all of the data, which may take hours.'],
  }
}

function planMetadata({ live, present, wanted: { metadata = {} } }: Updating<Volume, unknown>): Draft {
  const dropped = Object.keys(present.metadata ?? {}).filter((key) => !Object.hasOwn(metadata, key))
  const setting =
    Object.keys(metadata).length > 0 ? [setMetadata(`Set metadata on ${live.name}`, { metadata })] : []
  return { steps: [...setting, ...dropped.map((key) => dropMetadata(`Remove the metadata ${key}`, { key }))] }
}

export const volumeDriver: Driver<Volume> = {
  ...volumes,
  standalone: (ctx, all, records) =>
    withoutLaunchDisks(ctx, all, records, (live) => ({ volumeId: live.id, ...(live.facts as object) })),
  manage: {
    create: planCreate,
    async update(planning) {
      const { changed, live } = planning
      if (!isAtRest(live) && (changed.has('size') || changed.has('volumeType')))
        throw new ProblemError('conflict', `${live.name} cannot take this now: its state is ${live.status}.`)
      return joinDrafts(
        { steps: relabel(planning) },
        changed.has('metadata') && planMetadata(planning),
        changed.has('volumeType') && planRetype(planning),
        changed.has('size') && (await planGrowth(planning)),
      )
    },
    remove: async ({ live }) => ({
      steps: [remove(`Delete the ${describeVolume(live.id, live)}`, {}, { removes: true })],
      losses: [`Everything on the ${describeVolume(live.id, live)}.`],
      usage: { volumes: -1, gigabytes: -(live.outputs.size ?? 0) },
      touches: live.outputs.attachedTo.flatMap((id) => touching(kinds.instance, id)),
    }),
    async users({ ctx, live, find }) {
      const holders = live.outputs.attachedTo.map(async (id) => ({
        kind: kinds.instance.name,
        id,
        name: (await find(kinds.instance, id))?.name ?? id,
        within: { kind: kinds.volumeAttach.name, id: pairId(id, live.id) },
      }))
      const own = (await listAll(snapshots, ctx)).filter(({ inputs }) => inputs.volumeId === live.id)
      return [
        ...(await Promise.all(holders)),
        ...own.map(({ id, name }) => ({ kind: kinds.snapshot.name, id, name })),
      ]
    },
  },
}
