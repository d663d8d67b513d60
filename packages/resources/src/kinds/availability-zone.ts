import { z } from 'zod'

import { defineKind } from '../kind.ts'
import { output } from './common.ts'

export const availabilityZone = defineKind({
  name: 'availabilityZone',
  label: 'availability zone',
  plural: 'availability zones',
  summary: 'A zone is a group of hosts that can fail apart from the others.',
  service: 'compute',
  owner: 'cloud',
  outputs: z.object({ available: output.flag('Available') }),
  columns: ['available'],
})
