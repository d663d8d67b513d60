import { z } from 'zod'

import { defineKind } from '../kind.ts'
import { output } from './common.ts'

export const network = defineKind({
  name: 'network',
  label: 'network',
  plural: 'networks',
  summary: 'A network connects instances to each other and, through a router, to the outside.',
  service: 'network',
  group: 'Network',
  outputs: z.object({
    subnets: output.list('Subnets', { ref: { kind: 'subnet' } }),
    external: output.flag('External'),
    shared: output.flag('Shared'),
    attachable: output.flag('Open to this project’s instances'),
    createdAt: output.time('Created'),
  }),
  hasStatus: true,
  columns: ['subnets', 'external', 'shared', 'createdAt'],
})
