/** Block devices, as Nova takes them at launch. */
import { bootIndexOf, type FieldError, formatAmount, type InputsOf, kinds } from '@sextant/resources'

import type { Live, Planning, Usage } from '../../driver.ts'
import type { Instance } from './read.ts'

type Inputs = InputsOf<Instance>
export type BlockDevice = NonNullable<Inputs['blockDevices']>[number]

/** The devices with their defaults filled in. */
function spelledOut({ blockDevices = [], imageId }: Inputs) {
  return blockDevices.map((device) => ({
    ...device,
    uuid: device.uuid ?? (device.sourceType === 'image' ? imageId : undefined),
    destinationType: device.destinationType ?? 'volume',
    bootIndex: bootIndexOf(device, blockDevices, imageId !== undefined),
  }))
}

/** What each volume that is made at launch takes of the quota. */
export function newVolumesOf(inputs: Inputs): Usage[] {
  return spelledOut(inputs)
    .filter(({ sourceType, destinationType }) => destinationType === 'volume' && sourceType !== 'volume')
    .map(({ volumeSize = 0 }) => ({ volumes: 1, gigabytes: volumeSize }))
}

export function toBootWire(inputs: Inputs): { imageRef: unknown; block_device_mapping_v2?: object[] } {
  const devices = spelledOut(inputs)
  const root = devices.find((device) => device.bootIndex === 0)
  if (devices.length === 0) return { imageRef: inputs.imageId }
  // Beside other devices, the image must be named as one too.
  const image = {
    source_type: 'image',
    destination_type: 'local',
    uuid: inputs.imageId,
    boot_index: 0,
    delete_on_termination: true,
  }
  const mapping = devices.map((device) => ({
    source_type: device.sourceType,
    destination_type: device.destinationType,
    uuid: device.uuid,
    volume_size: device.volumeSize,
    boot_index: device.bootIndex,
    delete_on_termination: device.deleteOnTermination ?? false,
    guest_format: device.guestFormat,
    volume_type: device.volumeType,
    device_type: device.deviceType,
    disk_bus: device.diskBus,
  }))
  return {
    imageRef: root?.destinationType === 'volume' ? '' : inputs.imageId,
    block_device_mapping_v2: root ? mapping : [image, ...mapping],
  }
}

/** `holder`: the instance that may still have a volume, because this one replaces it. */
export async function checkDisks(
  { find }: Planning,
  inputs: Inputs,
  flavor?: Live<typeof kinds.flavor>,
  holder?: string,
): Promise<{ errors: FieldError[]; warnings: string[] }> {
  const errors: FieldError[] = []
  const warnings: string[] = []
  let ephemeral = 0
  for (const [index, device] of spelledOut(inputs).entries()) {
    const blame = (name: string, message: string) =>
      errors.push({ path: `blockDevices.${index}.${name}`, message })
    const { sourceType, volumeSize = 0 } = device
    const volume = sourceType === 'volume' ? await find(kinds.volume, device.uuid) : undefined
    const image = sourceType === 'image' ? await find(kinds.image, device.uuid) : undefined
    if (
      volume?.outputs.attachedTo.some((id) => id !== holder) &&
      !(volume.outputs.multiattach && device.multiattach)
    )
      blame('uuid', 'This volume is attached to another instance.')
    if (volume && device.bootIndex === 0 && !volume.outputs.bootable)
      blame('uuid', 'This volume is not bootable.')
    if (volumeSize && volumeSize < (image?.outputs.minDisk ?? 0))
      blame('volumeSize', `${image?.name} needs ${formatAmount(image?.outputs.minDisk ?? 0, 'GiB')}.`)

    const bootImage = image?.id ?? volume?.outputs.imageId
    if (device.bootIndex === 0 && typeof inputs.imageId === 'string' && bootImage !== inputs.imageId) {
      errors.push({
        path: 'imageId',
        message:
          'The instance boots from a block device, which holds something else. Clear the image, or set that device’s boot order to -1.',
      })
    }

    if (device.destinationType === 'volume') {
      const isNew = sourceType !== 'volume'
      if (isNew && !device.deleteOnTermination)
        warnings.push(
          `The new ${sourceType === 'blank' ? 'blank volume' : `volume from the ${sourceType}`} will outlive the instance.`,
        )
      if (!isNew && device.deleteOnTermination && !holder)
        warnings.push(`The volume ${volume?.name ?? ''} will be deleted when the instance is.`)
    } else if (flavor && device.guestFormat === 'swap') {
      if (volumeSize > (flavor.inputs.swap ?? 0))
        blame('volumeSize', `${flavor.name} allows ${formatAmount(flavor.inputs.swap ?? 0, 'MiB')} of swap.`)
    } else if (flavor && sourceType === 'blank') {
      ephemeral += volumeSize
      if (ephemeral > (flavor.inputs.ephemeral ?? 0))
        blame(
          'volumeSize',
          `${flavor.name} allows ${formatAmount(flavor.inputs.ephemeral ?? 0, 'GiB')} of further local disks in all.`,
        )
    }
  }
  return { errors, warnings }
}
