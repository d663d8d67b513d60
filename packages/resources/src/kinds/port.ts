import { z } from 'zod'

import { defineKind } from '../kind.ts'
import { output } from './common.ts'

export const port = defineKind({
  name: 'port',
  label: 'port',
  plural: 'ports',
  summary: 'A port is one connection to a network, with its own addresses.',
  service: 'network',
  group: 'Network',
  outputs: z.object({
    fixedIps: output.list('Addresses', { format: 'code' }),
    macAddress: output.code('MAC address'),
    networkId: output.text('Network', { ref: { kind: 'network' } }),
    instanceId: output.text('Instance', { ref: { kind: 'instance' } }),
    securityGroupIds: output.list('Security groups', { ref: { kind: 'securityGroup' } }),
    attached: output.flag('In use'),
  }),
  hasStatus: true,
  columns: ['fixedIps', 'macAddress', 'networkId', 'instanceId'],
})
