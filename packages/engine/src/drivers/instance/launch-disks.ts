import { kinds } from '@sextant/resources'

import { mapInBatches } from '../../batches.ts'
import type { Context } from '../../context.ts'
import type { ResourceRecord } from '../../store.ts'
import { remembered } from './nics.ts'
import { readServer } from './read.ts'

interface Attached {
  volumeId?: string
  instanceId?: string | null
  device?: string | null
}

/** A boot volume belongs to its instance, and so does one that was given at its launch. */
export async function withoutLaunchDisks<T>(
  ctx: Context,
  all: T[],
  records: ResourceRecord[],
  placeOf: (item: T) => Attached,
): Promise<T[]> {
  const isFree = await mapInBatches(all.map(placeOf), async ({ volumeId = '', instanceId, device }) => {
    if (!instanceId) return true
    const record = records.find(({ key }) => key.kind === kinds.instance.name && key.id === instanceId)
    if (remembered(record?.tracked.memo, 'volumes')?.includes(volumeId)) return false
    return device?.endsWith('da') === false || (await readServer(ctx, instanceId))?.image !== ''
  })
  return all.filter((_item, index) => isFree[index])
}
