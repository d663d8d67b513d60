import { randomUUID } from 'node:crypto'

import type { Cloud, Tables } from '../cloud.ts'
import { fail } from '../frame/errors.ts'
import type { Attachment, Volume } from './model.ts'

export const ROOT_DEVICE = '/dev/sda'
const ATTACH_MS = 800

export const attachmentsOf = (tables: Tables, serverId: string) =>
  tables.volumes
    .filter((volume) => volume.attachments.some((attachment) => attachment.serverId === serverId))
    .flatMap((volume) =>
      volume.attachments
        .filter((attachment) => attachment.serverId === serverId)
        .map((attachment) => ({ ...attachment, volume })),
    )
    .sort((a, b) => a.device.localeCompare(b.device))

export const bootVolumeOf = (tables: Tables, serverId: string): Volume | undefined =>
  attachmentsOf(tables, serverId).find(({ device }) => device === ROOT_DEVICE)?.volume

/** The first device name that the server's volumes leave free, never that of the root disk. */
export function freeDevice(tables: Tables, serverId: string): string {
  const taken = attachmentsOf(tables, serverId).map(({ device }) => device)
  const devices = 'bcdefghijklmnopqrstuvwxyz'.split('').map((letter) => `/dev/sd${letter}`)
  return (
    devices.find((device) => !taken.includes(device)) ??
    fail(
      403,
      'The maximum allowed number of disk devices (26) to attach to a single instance has been exceeded.',
    )
  )
}

export function attach(
  cloud: Cloud,
  volume: Volume,
  given: Omit<Attachment, 'id' | 'readyAt'>,
  now: number,
): Attachment {
  const attachment = { ...given, id: randomUUID(), readyAt: now + ATTACH_MS * cloud.pace }
  cloud.volumes.update(volume.id, { attachments: [...volume.attachments, attachment] })
  return attachment
}

export function changeAttachment(
  tables: Tables,
  volume: Volume,
  id: string,
  patch: Partial<Attachment>,
): void {
  const attachments = volume.attachments.map((row) => (row.id === id ? { ...row, ...patch } : row))
  tables.volumes.update(volume.id, { attachments })
}

export function detach(tables: Tables, attachmentId: string): Volume | undefined {
  const volume = tables.volumes.find(({ attachments }) => attachments.some(({ id }) => id === attachmentId))
  return (
    volume &&
    tables.volumes.update(volume.id, {
      attachments: volume.attachments.filter(({ id }) => id !== attachmentId),
    })
  )
}

export const isHeld = (tables: Tables, volume: Volume): boolean =>
  volume.attachments.length > 0 ||
  tables.snapshots.find(({ volumeId }) => volumeId === volume.id) !== undefined

/** A volume that Cinder refuses to delete outlives its server, whatever was asked for. */
export function releaseVolumes(tables: Tables, serverId: string): void {
  for (const { id, deleteOnTermination } of attachmentsOf(tables, serverId)) {
    const volume = detach(tables, id)
    if (volume && deleteOnTermination && !isHeld(tables, volume)) tables.volumes.delete(volume.id)
  }
}
