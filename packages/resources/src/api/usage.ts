import { z } from 'zod'

import { oneOf } from '../values.ts'

export const usageQuerySchema = z.object({
  /** How far to look back from now. Default: `7d`. */
  period: oneOf(['24h', '7d', '30d']).optional(),
})
export type UsagePeriod = NonNullable<z.infer<typeof usageQuerySchema>['period']>

/** `ram` is in MiB. `disk` is in GiB: the flavor's root and ephemeral disks, and no volumes. */
const amounts = z.object({ instances: z.number(), vcpus: z.number(), ram: z.number(), disk: z.number() })
export type UsageAmounts = z.infer<typeof amounts>

export const usageSchema = z.object({
  start: z.string(),
  end: z.string(),
  stepSeconds: z.int(),
  /** Oldest first. Each is the average over the step that begins `at`. */
  points: z.array(amounts.extend({ at: z.string() })),
  /** Each amount times the hours that it was held, such as vCPU-hours. */
  hours: amounts,
})
export type UsageHistory = z.infer<typeof usageSchema>
