import { z } from 'zod'

import { field } from '../field.ts'
import type { FieldError } from '../kind.ts'
import { flag, integer, oneOf, reference, text } from '../values.ts'

const section = 'More'

export const blockDevice = z.strictObject({
  sourceType: field(oneOf(['image', 'volume', 'snapshot', 'blank']), { label: 'Source' }),
  uuid: field(reference().optional(), {
    label: 'From',
    help: 'The image, volume or snapshot. For an image, the instance’s own by default.',
    refBy: 'sourceType',
  }),
  destinationType: field(oneOf(['volume', 'local']).optional(), { label: 'Stored as', default: 'volume' }),
  volumeSize: field(integer(1).optional(), {
    label: 'Size',
    help: 'Swap alone is sized in MiB.',
    unit: 'GiB',
  }),
  deleteOnTermination: field(flag().optional(), { label: 'Delete with the instance', default: false }),
  bootIndex: field(integer(-1, 31).optional(), {
    label: 'Boot order',
    help: '0 boots first and -1 never. A lone device boots.',
    section,
  }),
  guestFormat: field(oneOf(['ext2', 'ext3', 'ext4', 'xfs', 'swap']).optional(), { label: 'Format', section }),
  volumeType: field(text().optional(), { label: 'Volume type', section, needs: { min: '2.67' } }),
  deviceType: field(text().optional(), { label: 'Device type', placeholder: 'disk', section }),
  diskBus: field(text().optional(), { label: 'Bus', placeholder: 'virtio', section }),
  multiattach: field(flag().optional(), {
    label: 'Shared with other instances',
    section,
    needs: { min: '2.60' },
    default: false,
  }),
})

type Device = z.output<typeof blockDevice>

/** A lone device boots, unless it is blank and there is an image to boot from. */
export function bootIndexOf(device: Device, all: Device[], hasImage: boolean): number {
  return device.bootIndex ?? (all.length === 1 && !(hasImage && device.sourceType === 'blank') ? 0 : -1)
}

export function bootsFromVolume(all: Device[], hasImage: boolean): boolean {
  return all.some((device) => device.destinationType !== 'local' && bootIndexOf(device, all, hasImage) === 0)
}

function deviceError(device: Device, hasImage: boolean): [keyof Device, string] | undefined {
  const { sourceType, uuid, volumeSize, guestFormat } = device
  const isLocal = device.destinationType === 'local'
  if (sourceType === 'blank' && uuid) return ['uuid', 'A blank disk has no source.']
  if (sourceType !== 'blank' && !uuid && !(sourceType === 'image' && hasImage))
    return ['uuid', `Choose the ${sourceType}.`]
  if (isLocal && (sourceType === 'volume' || sourceType === 'snapshot'))
    return ['destinationType', `A ${sourceType} cannot become a local disk.`]
  if (!volumeSize && (sourceType === 'blank' || (sourceType === 'image' && !isLocal)))
    return ['volumeSize', 'Enter a size.']
  if (guestFormat === 'swap' && !(isLocal && sourceType === 'blank'))
    return ['guestFormat', 'Swap must be a blank, local disk.']
  if (device.volumeType && (isLocal || sourceType === 'volume'))
    return ['volumeType', 'Only a new volume takes a type.']
  return undefined
}

export function diskErrors(all: Device[], hasImage: boolean): FieldError[] {
  const errors = all.flatMap((device, index) => {
    const [name, message] = deviceError(device, hasImage) ?? []
    return name && message ? [{ path: `blockDevices.${index}.${name}`, message }] : []
  })
  if (all.filter((device) => device.guestFormat === 'swap').length > 1)
    errors.push({ path: 'blockDevices', message: 'There can be only one swap disk.' })
  const order = all
    .map((device) => bootIndexOf(device, all, hasImage))
    .filter((index) => index >= 0)
    .toSorted((a, b) => a - b)
  // With an image and no device at 0, the image takes that place.
  const first = hasImage && order[0] !== 0 ? 1 : 0
  if (order.some((index, place) => index !== place + first))
    errors.push({
      path: 'blockDevices',
      message: 'The boot order must run 0, 1, 2 and so on, without repeats.',
    })
  return errors
}
