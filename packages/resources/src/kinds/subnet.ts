import { z } from 'zod'

import { defineKind } from '../kind.ts'
import { output } from './common.ts'

export const subnet = defineKind({
  name: 'subnet',
  label: 'subnet',
  plural: 'subnets',
  summary: 'A subnet is a range of addresses on a network.',
  service: 'network',
  group: 'Network',
  outputs: z.object({
    cidr: output.code('Range'),
    gatewayIp: output.code('Gateway'),
    networkId: output.text('Network', { ref: { kind: 'network' } }),
  }),
  columns: ['cidr', 'gatewayIp', 'networkId'],
})
