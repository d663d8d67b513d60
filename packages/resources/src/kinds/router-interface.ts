import { z } from 'zod'

import { field } from '../field.ts'
import { defineKind } from '../kind.ts'
import { reference } from '../values.ts'
import { output, region } from './common.ts'

export const routerInterface = defineKind({
  name: 'routerInterface',
  label: 'router interface',
  plural: 'router interfaces',
  summary: 'A router interface connects a subnet to a router.',
  service: 'network',
  provider: {
    pulumi: 'networking/routerInterface:RouterInterface',
    terraform: 'networking_router_interface_v2',
  },
  group: 'Network',
  verb: 'Add',
  inputs: z.strictObject({
    routerId: field(reference(), { label: 'Router', effect: 'replace', ref: { kind: 'router' } }),
    subnetId: field(reference().optional(), {
      label: 'Subnet',
      help: 'The router takes its gateway address.',
      effect: 'replace',
      ref: { kind: 'subnet', where: { routable: true } },
      chosenBy: 'cloud',
      prompt: true,
    }),
    portId: field(reference().optional(), {
      label: 'Port',
      placeholder: 'A new one',
      help: 'In place of a subnet, for another address. The port is deleted with the interface.',
      section: 'More',
      effect: 'replace',
      ref: { kind: 'port', where: { attached: false } },
      excludes: ['subnetId'],
      chosenBy: 'cloud',
    }),
    region,
  }),
  rules: ({ subnetId, portId }, action) =>
    action === 'create' && !subnetId && !portId
      ? [{ path: 'subnetId', message: 'Choose a subnet or a port.' }]
      : [],
  outputs: z.object({ networkId: output.text('Network', { ref: { kind: 'network' } }) }),
  columns: ['routerId', 'subnetId', 'networkId'],
})
