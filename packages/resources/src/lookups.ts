/** The arguments of each lookup, under the names of the Pulumi provider's functions. */
import { z } from 'zod'

import { integer, oneOf, positive, text } from './values.ts'

const region = text().optional()
const size = integer(0).optional()
const byName = z.strictObject({ name: text(), region })

export const lookups = {
  getAvailabilityZones: z.strictObject({ state: oneOf(['available', 'unavailable']).optional(), region }),
  getFlavor: z
    .strictObject({
      flavorId: text().optional(),
      name: text().optional(),
      vcpus: size,
      ram: size,
      disk: size,
      swap: size,
      rxTxFactor: positive().optional(),
      minRam: size,
      minDisk: size,
      region,
    })
    .refine(({ flavorId, name, minRam, minDisk }) => !flavorId || (name ?? minRam ?? minDisk) === undefined, {
      path: ['flavorId'],
      error: 'flavorId cannot be given with name, minRam or minDisk.',
    }),
  getKeypair: byName,
  getCluster: byName,
  getClusterTemplate: byName,
  getNodeGroup: byName.extend({ clusterId: text() }),
}
