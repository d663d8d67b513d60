import { z } from 'zod'

import { schedule } from '../frame/clock.ts'
import { fail } from '../frame/errors.ts'
import { stableId } from '../frame/ids.ts'
import { enforce, ok, route, type Call } from '../frame/route.ts'
import { attach, attachmentsOf, changeAttachment, freeDevice, ROOT_DEVICE } from '../volume/attachments.ts'
import type { Attachment, Volume } from '../volume/model.ts'
import { findVolume, isMultiattach, volumeStatus } from '../volume/volumes.ts'
import { fieldIf, findServer, looseBoolean, policy, requireIdle, tag } from './common.ts'
import type { Server, VmState } from './model.ts'
import { recordAction } from './server-tasks.ts'

const PATH = '/servers/:id/os-volume_attachments'
const DETACH_MS = 800

const attachableStates = ({ version }: Call): VmState[] =>
  version >= 20
    ? ['active', 'paused', 'stopped', 'resized', 'shelved', 'shelved_offloaded']
    : ['active', 'paused', 'stopped', 'resized']

const request = (version: number) =>
  z.strictObject({
    volumeAttachment: z.strictObject({
      volumeId: z.guid(),
      device: z
        .string()
        .regex(/^\/dev\/x?[a-z]?d?[a-z]+\d*$/)
        .nullish(),
      tag: fieldIf(version >= 49, 'tag', tag),
      delete_on_termination: fieldIf(version >= 79, 'delete_on_termination', looseBoolean),
    }),
  })

const edit = (version: number) =>
  z.strictObject({
    volumeAttachment: z.object({
      volumeId: z.guid(),
      delete_on_termination: fieldIf(version >= 85, 'delete_on_termination', looseBoolean),
    }),
  })

function view({ version }: Call, volumeId: string, attachment: Attachment, occasion?: 'create') {
  return {
    volumeId,
    serverId: attachment.serverId,
    device: attachment.device,
    ...(version >= 70 && { tag: attachment.tag ?? null }),
    ...(version >= 79 && { delete_on_termination: attachment.deleteOnTermination }),
    ...(version >= 89 && occasion !== 'create'
      ? { attachment_id: attachment.id, bdm_uuid: stableId('mapping', attachment.id) }
      : { id: volumeId }),
  }
}

export function checkAttachable(call: Call, volume: Volume, serverId?: string): void {
  const holders = volume.attachments.map((attachment) => attachment.serverId)
  if (holders.length > 0 && !isMultiattach(volume)) {
    fail(400, `Invalid volume: volume ${volume.id} is already attached to instances: ${holders.join(' ')}`)
  }
  if (holders.some((holder) => holder === serverId))
    fail(400, `Invalid volume: volume ${volume.id} already attached`)
  if (isMultiattach(volume) && call.version < 60) {
    fail(400, 'Multiattach volumes are only supported starting with compute API version 2.60.')
  }
  const status = volumeStatus(call, volume)
  if (status !== 'available' && status !== 'in-use') {
    fail(
      400,
      `Invalid volume: Volume ${volume.id} status must be available or in-use or downloading to reserve, but the current status is ${status}.`,
    )
  }
}

/** The hypervisor keeps the letter that was asked for, under its own prefix. */
function deviceFor({ cloud }: Call, server: Server, wish: string | null | undefined): string {
  if (!wish) return freeDevice(cloud, server.id)
  const device = wish.replace(/^\/dev\/(x?v|s|h)?d?/, '/dev/sd')
  if (device === ROOT_DEVICE || attachmentsOf(cloud, server.id).some((other) => other.device === device)) {
    fail(409, `The supplied device path (${wish}) is in use.`)
  }
  return device
}

function create(call: Call) {
  const server = findServer(call)
  const given = call.body(request(call.version)).volumeAttachment
  requireIdle(call, server, 'attach_volume', attachableStates(call))
  const volume = findVolume(call, given.volumeId)
  checkAttachable(call, volume, server.id)
  const fields = {
    serverId: server.id,
    device: deviceFor(call, server, given.device),
    tag: given.tag,
    deleteOnTermination: given.delete_on_termination ?? false,
  }
  const attachment = attach(call.cloud, volume, fields, call.now)
  recordAction(call, server, 'attach_volume')
  return call.version >= 101
    ? { status: 202 }
    : ok({ volumeAttachment: view(call, volume.id, attachment, 'create') })
}

const inPath = (call: Call) =>
  attachmentsOf(call.cloud, findServer(call).id).find(({ volume }) => volume.id === call.param('volume')) ??
  fail(404, `Instance ${call.param('id')} is not attached to volume ${call.param('volume')}`)

function update(call: Call) {
  const given = call.body(edit(call.version)).volumeAttachment
  const { id, volume, deleteOnTermination } = inPath(call)
  if (call.version < 85 || given.volumeId !== volume.id) {
    enforce(call, policy.admin('os-volumes-attachments:swap'))
    fail(400, 'The demo cloud does not swap volumes.')
  }
  changeAttachment(call.cloud, volume, id, {
    deleteOnTermination: given.delete_on_termination ?? deleteOnTermination,
  })
  return { status: 202 }
}

function remove(call: Call) {
  const [server, { id, volume, device, detaching, readyAt }] = [findServer(call), inPath(call)]
  if (device === ROOT_DEVICE) fail(400, 'Cannot detach a root device volume')
  requireIdle(call, server, 'detach_volume', attachableStates(call))
  if (detaching || call.now < readyAt) {
    fail(
      400,
      "Invalid volume: Unable to detach volume. Volume status must be 'in-use' and attach_status must be 'attached' to detach.",
    )
  }
  changeAttachment(call.cloud, volume, id, { detaching: true })
  schedule(call.cloud, 'attachment', id, call.now, DETACH_MS)
  recordAction(call, server, 'detach_volume')
  return { status: 202 }
}

export const serverVolumeRoutes = [
  route(`GET ${PATH}`, policy.reader('os-volumes-attachments:index'), (call) =>
    ok({
      volumeAttachments: attachmentsOf(call.cloud, findServer(call).id).map((row) =>
        view(call, row.volume.id, row),
      ),
    }),
  ),
  route(`GET ${PATH}/:volume`, policy.reader('os-volumes-attachments:show'), (call) =>
    ok({ volumeAttachment: view(call, call.param('volume'), inPath(call)) }),
  ),
  route(`POST ${PATH}`, policy.member('os-volumes-attachments:create'), create),
  route(`PUT ${PATH}/:volume`, policy.member('os-volumes-attachments:update'), update),
  route(`DELETE ${PATH}/:volume`, policy.member('os-volumes-attachments:delete'), remove),
]
