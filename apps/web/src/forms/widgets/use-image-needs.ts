import { bootsFromVolume, formatAmount, kinds, type Row } from '@sextant/resources'
import { useWatch } from 'react-hook-form'

import { useReferenced } from '../../values/RefName.tsx'
import { fromControl } from '../values.ts'

const GIB = 2 ** 30
const { inputFields, inputs } = kinds.instance
const DEVICES = inputFields.find((field) => field.name === 'blockDevices')

/** Tells why a flavor cannot run the image that the form names. */
export function useImageNeeds(): (flavor: Row) => string | undefined {
  const [imageId = '', devices] = useWatch<
    { imageId?: string; blockDevices?: unknown },
    ['imageId', 'blockDevices']
  >({
    name: ['imageId', 'blockDevices'],
  })
  const { row: image } = useReferenced(kinds.image.name, imageId)
  const disks = inputs.shape.blockDevices.safeParse(DEVICES && fromControl(DEVICES, devices)).data ?? []
  return (flavor) => {
    if (!image) return undefined
    const ram = Number(image.minRam)
    if (Number(flavor.ram) < ram) return `${image.name} needs ${formatAmount(ram, 'MiB')} of memory.`
    const disk = Math.max(Number(image.minDisk), Math.ceil(Number(image.size) / GIB))
    // A disk of 0 takes the image's size, and a boot volume has a size of its own.
    const fits = flavor.disk === 0 || Number(flavor.disk) >= disk || bootsFromVolume(disks, true)
    return fits || !disk ? undefined : `${image.name} needs a disk of ${formatAmount(disk, 'GiB')}.`
  }
}
