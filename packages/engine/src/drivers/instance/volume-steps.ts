/** Steps on volumes. Each acts on the instance in its arguments or, failing that, on its own resource. */
import { path } from '@sextant/openstack'

import { type Context, nova } from '../../context.ts'
import { ProblemError } from '../../problem.ts'
import { defineStep, type StepRun } from '../../step.ts'
import { volumes } from '../volume.ts'
import { deleteIfThere, pairId } from '../wire.ts'
import { readAttachments } from './read.ts'
import { isIdle, serverOf } from './server-action.ts'

const timeoutMs = 10 * 60_000

export const SETS_FATE = { attach: { min: '2.79' }, later: { min: '2.85' } }

interface OnVolume {
  instanceId?: string
  volumeId: string
}

async function isAttached(run: StepRun<OnVolume>): Promise<boolean> {
  return (await readAttachments(run.ctx, serverOf(run))).some((each) => each.volumeId === run.args.volumeId)
}

async function readVolume(ctx: Context, id: string) {
  const volume = await volumes.find(ctx, id)
  if (!volume) throw new ProblemError('notFound', 'The volume has been deleted.')
  if (volume.status?.startsWith('error'))
    throw new ProblemError('cloudError', `Cinder reports that the volume is in the state ${volume.status}.`)
  return { ...volume, isSettled: volume.status === 'available' || volume.status === 'in-use' }
}

interface Attaching extends OnVolume {
  device?: string
  shared?: boolean
  /** Whether it is deleted with the instance. */
  doomed?: boolean
  /** Whether the attachment is the change's new resource. */
  makes?: boolean
}

export const attachVolume = defineStep<Attaching>('instance.attachVolume', {
  ready: async (run) => (await isIdle(run)) && (await readVolume(run.ctx, run.args.volumeId)).isSettled,
  async call(run) {
    const { volumeId, device, shared, doomed, makes } = run.args
    const { requestId } = await nova(run.ctx).request(
      'POST',
      path`/servers/${serverOf(run)}/os-volume_attachments`,
      {
        body: { volumeAttachment: { volumeId, device, delete_on_termination: doomed || undefined } },
        version: doomed ? SETS_FATE.attach : shared ? { min: '2.60' } : undefined,
      },
    )
    return { requestId, id: makes ? pairId(serverOf(run), volumeId) : undefined }
  },
  async look(run) {
    const attached = await isAttached(run)
    if (run.args.makes) return { made: attached ? [pairId(serverOf(run), run.args.volumeId)] : [] }
    return attached ? 'arrived' : 'absent'
  },
  async done(run) {
    const volume = await readVolume(run.ctx, run.args.volumeId)
    if (!(await isAttached(run)))
      throw new ProblemError('cloudError', 'Nova accepted the volume, but failed to attach it.')
    return volume.isSettled && volume.outputs.attachedTo.includes(serverOf(run))
  },
  carriedTo: async (run) => pairId(serverOf(run), run.args.volumeId),
  timeoutMs,
})

export const detachVolume = defineStep<OnVolume>('instance.detachVolume', {
  ready: isIdle,
  call: (run) =>
    deleteIfThere(nova(run.ctx), path`/servers/${serverOf(run)}/os-volume_attachments/${run.args.volumeId}`),
  async look(run) {
    return !(await isAttached(run)) ||
      (await volumes.find(run.ctx, run.args.volumeId))?.status === 'detaching'
      ? 'arrived'
      : 'absent'
  },
  done: async (run) => !(await isAttached(run)),
  timeoutMs,
})

/** Keeps a volume from being deleted with its instance. */
export const spareVolume = defineStep<OnVolume>('instance.spareVolume', {
  ready: isIdle,
  call: (run) =>
    nova(run.ctx).request('PUT', path`/servers/${serverOf(run)}/os-volume_attachments/${run.args.volumeId}`, {
      body: { volumeAttachment: { volumeId: run.args.volumeId, delete_on_termination: false } },
      version: SETS_FATE.later,
    }),
})

/** A deleted instance lets go of its volumes a moment after it has gone. */
export async function areFree(ctx: Context, volumeIds: string[]): Promise<boolean> {
  return (await Promise.all(volumeIds.map((id) => readVolume(ctx, id)))).every((volume) => volume.isSettled)
}
