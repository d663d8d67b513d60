import { randomUUID } from 'node:crypto'

import { z } from 'zod'

import { fail } from '../frame/errors.ts'
import { stableId } from '../frame/ids.ts'
import { ok, type Call } from '../frame/route.ts'
import { zoneless } from '../frame/time.ts'
import { visibleImages } from '../image/images.ts'
import type { Image } from '../image/model.ts'
import { isHeld } from './attachments.ts'
import { findStored, list, projectRoute } from './common.ts'
import { reserve } from './limits.ts'
import type { Volume } from './model.ts'

const CREATE_MS = 1000
const DEFAULT_TYPE = '__DEFAULT__'
const TYPES = [DEFAULT_TYPE, 'multiattach'].map((name) => ({
  id: stableId('volume-type', name),
  name,
  description: null,
  is_public: true,
  extra_specs: name === 'multiattach' ? { multiattach: '<is> True' } : {},
}))

export const labels = {
  name: z.string().max(255).nullable().default(null),
  description: z.string().max(255).nullable().default(null),
  metadata: z.record(z.string(), z.string()).default({}),
}

export const relabelling = z.object({
  name: z.string().max(255).nullish(),
  description: z.string().max(255).nullish(),
})

const creation = z.object({
  volume: z.object({
    ...labels,
    size: z.coerce.number().int().min(1).nullish(),
    volume_type: z.string().nullish(),
    imageRef: z.string().nullish(),
    snapshot_id: z.string().nullish(),
    source_volid: z.string().nullish(),
    availability_zone: z.string().nullish(),
  }),
})

export const findVolume = (call: Call, id: string, status?: 400): Volume =>
  findStored(call, call.cloud.volumes, 'Volume', id, status)

export const checkVolumeType = (wanted: string, status: 400 | 404): string =>
  TYPES.find(({ id, name }) => wanted === id || wanted === name)?.name ??
  fail(status, `Volume type ${wanted} could not be found.`)

export const isMultiattach = (volume: Volume): boolean => volume.type === 'multiattach'

export const imageCopy = ({ id, name, min_disk, min_ram }: Image) => ({ id, name, min_disk, min_ram })

export function volumeStatus({ now }: Call, { attachments, readyAt, busy }: Volume): string {
  if (now < readyAt) return busy ?? 'creating'
  if (attachments.some((attachment) => attachment.detaching)) return 'detaching'
  if (attachments.some((attachment) => now < attachment.readyAt)) return 'attaching'
  return attachments.length > 0 ? 'in-use' : 'available'
}

/** A new volume, not yet stored. */
export const draftVolume = (
  { cloud, projectId, userId, now }: Call,
  given: Partial<Volume> & { size: number },
): Volume => ({
  id: randomUUID(),
  projectId,
  userId,
  name: '',
  description: '',
  metadata: {},
  image: null,
  snapshotId: null,
  attachments: [],
  createdAt: now,
  readyAt: now + CREATE_MS * cloud.pace,
  ...given,
  type: given.type ?? DEFAULT_TYPE,
})

const summary = ({ root }: Call, { id, name, projectId }: Volume) => ({
  id,
  name,
  links: [
    { rel: 'self', href: `${root}/v3/${projectId}/volumes/${id}` },
    { rel: 'bookmark', href: `${root}/${projectId}/volumes/${id}` },
  ],
})

export function detail(call: Call, volume: Volume) {
  const { image } = volume
  return {
    ...summary(call, volume),
    status: volumeStatus(call, volume),
    size: volume.size,
    availability_zone: volume.zone ?? 'nova',
    created_at: zoneless(volume.createdAt),
    updated_at: zoneless(volume.createdAt),
    description: volume.description,
    volume_type: volume.type,
    snapshot_id: volume.snapshotId,
    source_volid: volume.sourceId ?? null,
    metadata: volume.metadata,
    user_id: volume.userId,
    bootable: String(image !== null),
    encrypted: false,
    replication_status: null,
    consistencygroup_id: null,
    multiattach: isMultiattach(volume),
    attachments: volume.attachments
      .filter(({ readyAt }) => readyAt <= call.now)
      .map((attachment) => ({
        id: volume.id,
        attachment_id: attachment.id,
        volume_id: volume.id,
        server_id: attachment.serverId,
        host_name: null,
        device: attachment.device,
        attached_at: zoneless(attachment.readyAt),
      })),
    'os-vol-tenant-attr:tenant_id': volume.projectId,
    ...(image && {
      volume_image_metadata: {
        image_id: image.id,
        image_name: image.name,
        min_disk: String(image.min_disk),
        min_ram: String(image.min_ram),
      },
    }),
  }
}

function create(call: Call) {
  const {
    size: asked,
    volume_type,
    imageRef,
    snapshot_id,
    source_volid,
    availability_zone,
    ...given
  } = call.body(creation).volume
  const snapshot = snapshot_id ? findStored(call, call.cloud.snapshots, 'Snapshot', snapshot_id) : undefined
  const original = source_volid ? findVolume(call, source_volid) : undefined
  const source = snapshot ?? original
  const image = imageRef
    ? imageCopy(
        visibleImages(call).find(({ id }) => id === imageRef) ??
          fail(400, 'Invalid image identifier or unable to access requested image.'),
      )
    : (source?.image ?? null)
  const size =
    asked ??
    source?.size ??
    fail(400, "Invalid input for field/attribute volume. 'size' is a required property")
  if (image && size < image.min_disk) {
    fail(
      400,
      `Invalid input received: Volume size ${size}GB cannot be smaller than the image minDisk size ${image.min_disk}GB.`,
    )
  }
  const type = volume_type ? checkVolumeType(volume_type, 404) : source?.type
  if (source && size < source.size)
    fail(
      400,
      `Invalid input received: Volume size '${size}'GB cannot be smaller than its source's ${source.size}GB.`,
    )
  reserve(call, size, 'volumes')
  const volume = call.cloud.volumes.put(
    draftVolume(call, {
      ...given,
      size,
      type,
      image,
      snapshotId: snapshot?.id ?? null,
      sourceId: original?.id,
      zone: availability_zone ?? undefined,
    }),
  )
  return { status: 202, body: { volume: detail(call, volume) } }
}

function remove(call: Call) {
  const { cloud, query } = call
  const volume = findVolume(call, call.param('id'))
  const available = volumeStatus(call, volume) === 'available'
  if (available && query.get('cascade')?.toLowerCase() === 'true')
    cloud.snapshots.deleteWhere(({ volumeId }) => volumeId === volume.id)
  if (!available || isHeld(cloud, volume)) {
    fail(
      400,
      'Invalid volume: Volume status must be available or error or error_restoring or error_extending or error_managing and must not be migrating, attached, belong to a group, have snapshots, awaiting a transfer, or be disassociated from snapshots after volume transfer.',
    )
  }
  cloud.volumes.delete(volume.id)
  return { status: 202 }
}

const listing = {
  collection: 'volumes',
  table: (call: Call) => call.cloud.volumes,
  filters: (call: Call, row: Volume) => ({
    name: row.name,
    status: volumeStatus(call, row),
    bootable: String(row.image !== null),
  }),
}

export const volumeRoutes = [
  projectRoute('GET /types', () => ok({ volume_types: TYPES })),
  projectRoute('GET /types/:id', (call) => {
    const name = checkVolumeType(call.param('id'), 404)
    return ok({ volume_type: TYPES.find((each) => each.name === name) })
  }),
  projectRoute('GET /volumes', list(listing, summary)),
  projectRoute('GET /volumes/detail', list(listing, detail)),
  projectRoute('GET /volumes/:id', (call) =>
    ok({ volume: detail(call, findVolume(call, call.param('id'))) }),
  ),
  projectRoute('POST /volumes', create),
  projectRoute('DELETE /volumes/:id', remove),
]
