import { z } from 'zod'

import { field } from '../field.ts'
import { defineKind } from '../kind.ts'
import { ip, reference } from '../values.ts'
import { output, region } from './common.ts'

export const interfaceAttach = defineKind({
  name: 'interfaceAttach',
  label: 'interface',
  plural: 'interfaces',
  summary: 'An interface connects an instance to a network.',
  service: 'compute',
  provider: { pulumi: 'compute/interfaceAttach:InterfaceAttach', terraform: 'compute_interface_attach_v2' },
  group: 'Network',
  verb: 'Attach',
  inputs: z.strictObject({
    instanceId: field(reference(), { label: 'Instance', effect: 'replace', ref: { kind: 'instance' } }),
    networkId: field(reference().optional(), {
      label: 'Network',
      effect: 'replace',
      ref: { kind: 'network', where: { attachable: true } },
      chosenBy: 'cloud',
      prompt: true,
    }),
    fixedIp: field(ip().optional(), {
      label: 'Fixed IP',
      effect: 'inPlace',
      chosenBy: 'cloud',
      format: 'code',
    }),
    portId: field(reference().optional(), {
      label: 'Existing port',
      help: 'In place of a network: a port that you made yourself.',
      effect: 'replace',
      ref: { kind: 'port', where: { attached: false } },
      excludes: ['networkId', 'fixedIp'],
      chosenBy: 'cloud',
    }),
    region,
  }),
  rules: ({ networkId, portId }, action) =>
    action === 'create' && !networkId && !portId
      ? [{ path: 'networkId', message: 'Choose a network or a port.' }]
      : [],
  outputs: z.object({
    mac: output.code('MAC address'),
    securityGroupIds: output.list('Security groups', { ref: { kind: 'securityGroup' } }),
  }),
  waitsFor: [{ kind: 'subnet', sharing: 'network' }],
  columns: ['instanceId', 'networkId', 'mac', 'securityGroupIds'],
})
