import { z } from 'zod'

import { defineKind } from '../kind.ts'
import { output } from './common.ts'

export const flavor = defineKind({
  name: 'flavor',
  label: 'flavor',
  plural: 'flavors',
  summary: 'A flavor is a size of instance. Administrators define them.',
  service: 'compute',
  owner: 'cloud',
  group: 'Compute',
  outputs: z.object({
    vcpus: output.number('vCPUs'),
    ram: output.number('Memory', 'MiB'),
    disk: output.number('Root disk', 'GiB'),
    isPublic: output.flag('Public'),
  }),
  columns: ['vcpus', 'ram', 'disk', 'isPublic'],
  sort: 'ram',
})
