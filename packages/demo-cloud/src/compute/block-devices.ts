import { z } from 'zod'

import { fail } from '../frame/errors.ts'
import type { Call } from '../frame/route.ts'
import { visibleImages } from '../image/images.ts'
import { attach, freeDevice, ROOT_DEVICE } from '../volume/attachments.ts'
import { findStored } from '../volume/common.ts'
import type { Volume } from '../volume/model.ts'
import { checkVolumeType, draftVolume, findVolume, imageCopy } from '../volume/volumes.ts'
import { fieldIf, integerFrom, looseBoolean, looseInteger, tag } from './common.ts'
import type { Flavor } from './model.ts'
import { checkAttachable } from './server-volumes.ts'

export const blockDevices = (version: number) =>
  z.array(
    z.strictObject({
      source_type: z.enum(['volume', 'image', 'snapshot', 'blank']).optional(),
      destination_type: z.enum(['local', 'volume']).optional(),
      uuid: z.string().min(1).max(255).optional(),
      volume_size: integerFrom(1).optional(),
      boot_index: looseInteger.nullish(),
      delete_on_termination: looseBoolean.default(false),
      guest_format: z.string().max(255).optional(),
      device_name: z.string().max(255).optional(),
      device_type: z.enum(['cdrom', 'disk', 'floppy', 'fs', 'lun']).optional(),
      disk_bus: z.enum(['fdc', 'ide', 'sata', 'scsi', 'usb', 'virtio', 'xen', 'lxc', 'uml']).optional(),
      tag: fieldIf(version >= 42, 'tag', tag),
      volume_type: fieldIf(version >= 67, 'volume_type', z.string().max(255).nullable()),
    }),
  )
type Mapping = z.infer<ReturnType<typeof blockDevices>>[number]

/** A volume that a new server is to have. One that Nova would create is not stored yet. */
export interface Disk {
  mapping: Mapping
  volume: Volume
}

function invalid(reason: string): never {
  fail(400, `Block Device Mapping is Invalid: ${reason}`)
}

function checkShape(
  { source_type, destination_type, uuid, boot_index, volume_type }: Mapping,
  imageRef?: string,
): void {
  if (!source_type) invalid('Invalid source_type field.')
  if (source_type !== 'blank' && !uuid) invalid('Missing device UUID.')
  if (destination_type !== 'local') return
  if (source_type === 'image' && (boot_index !== 0 || !imageRef))
    invalid('Mapping image to local is not supported.')
  if (volume_type) invalid('Specifying a volume_type with destination_type=local is not supported.')
}

function checkLocalDisks(mappings: Mapping[], flavor: Flavor): void {
  const blanks = mappings.filter((row) => row.source_type === 'blank' && row.destination_type === 'local')
  const [swap, ...moreSwap] = blanks.filter((row) => row.guest_format === 'swap')
  const ephemeral = blanks.filter((row) => row.guest_format !== 'swap')
  if (ephemeral.reduce((sum, row) => sum + (row.volume_size ?? flavor.ephemeral), 0) > flavor.ephemeral) {
    fail(
      400,
      'Ephemeral disks requested are larger than the instance type allows. If no size is given in one block device mapping, flavor ephemeral size will be used.',
    )
  }
  if (moreSwap.length > 0) invalid('More than one swap drive requested.')
  if ((swap?.volume_size ?? 0) > flavor.swap)
    fail(400, 'Swap drive requested is larger than instance type allows.')
}

function volumeFor(call: Call, { source_type, uuid = '', volume_size: size, volume_type }: Mapping): Volume {
  if (source_type === 'volume') {
    if (volume_type) invalid('Specifying volume type to existing volume is not supported.')
    const volume = findVolume(call, uuid, 400)
    checkAttachable(call, volume)
    return volume
  }
  const type = volume_type ? checkVolumeType(volume_type, 400) : undefined
  if (source_type === 'snapshot') {
    const snapshot = findStored(call, call.cloud.snapshots, 'Snapshot', uuid, 400)
    return draftVolume(call, {
      size: size ?? snapshot.size,
      type: type ?? snapshot.type,
      image: snapshot.image,
      snapshotId: uuid,
    })
  }
  if (source_type === 'blank') {
    return draftVolume(call, {
      type,
      size: size ?? fail(400, "Blank volumes (source: 'blank', dest: 'volume') need to have non-zero size"),
    })
  }
  const image = visibleImages(call).find(({ id }) => id === uuid) ?? invalid(`failed to get image ${uuid}.`)
  if (!size) fail(400, "Images with destination_type 'volume' need to have a non-zero size specified")
  if (size < image.min_disk) {
    fail(
      400,
      `Volume is smaller than the minimum size specified in image metadata. Volume size is ${size * 2 ** 30} bytes, minimum size is ${image.min_disk * 2 ** 30} bytes.`,
    )
  }
  return draftVolume(call, { size, type, image: imageCopy(image) })
}

export function planDisks(
  call: Call,
  mappings: Mapping[],
  imageRef: string | undefined,
  flavor: Flavor,
): Disk[] {
  if (mappings.length === 0) return []
  for (const mapping of mappings) checkShape(mapping, imageRef)
  const order = mappings
    .map((row) => row.boot_index ?? -1)
    .filter((index) => index >= 0)
    .sort((a, b) => a - b)
  if (order.length === 0 || order.some((index, place) => index !== place)) {
    invalid('Boot sequence for the instance and image/block device mapping combination is not valid.')
  }
  checkLocalDisks(mappings, flavor)
  return mappings
    .filter((mapping) => mapping.destination_type === 'volume')
    .map((mapping) => {
      const volume = volumeFor(call, mapping)
      if (mapping.boot_index === 0 && mapping.source_type === 'volume' && !volume.image) {
        fail(400, `Block Device ${volume.id} is not bootable.`)
      }
      return { mapping, volume }
    })
}

export function attachDisks({ cloud, now }: Call, serverId: string, disks: Disk[]): void {
  for (const { mapping, volume } of disks) {
    const device = mapping.boot_index === 0 ? ROOT_DEVICE : freeDevice(cloud, serverId)
    const given = { serverId, device, tag: mapping.tag, deleteOnTermination: mapping.delete_on_termination }
    attach(cloud, cloud.volumes.put(volume), given, now)
  }
}
