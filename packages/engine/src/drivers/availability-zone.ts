import { kinds } from '@sextant/resources'
import { z } from 'zod'

import { nova } from '../context.ts'
import type { Driver } from '../driver.ts'

const schema = z.object({
  availabilityZoneInfo: z.array(
    z.object({ zoneName: z.string(), zoneState: z.object({ available: z.boolean() }) }),
  ),
})

export const availabilityZoneDriver: Driver<typeof kinds.availabilityZone> = {
  kind: kinds.availabilityZone,
  async *list(ctx) {
    const zones = (await nova(ctx).get('/os-availability-zone', { schema })).availabilityZoneInfo
    yield {
      items: zones.map(({ zoneName, zoneState }) => ({
        id: zoneName,
        name: zoneName,
        status: null,
        inputs: {},
        outputs: zoneState,
      })),
    }
  },
}
