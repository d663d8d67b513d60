import { z } from 'zod'

import { field } from '../field.ts'
import { defineKind } from '../kind.ts'
import { flag, integer } from '../values.ts'
import { output } from './common.ts'
import { adminStateUp, history, name, notes } from './neutron.ts'

export const network = defineKind({
  name: 'network',
  label: 'network',
  plural: 'networks',
  summary: 'A network connects instances to each other and, through a router, to the outside.',
  service: 'network',
  provider: { pulumi: 'networking/network:Network', terraform: 'networking_network_v2' },
  group: 'Network',
  inputs: z.strictObject({
    name,
    ...notes,
    mtu: field(integer(68, 65_535).optional(), {
      label: 'MTU',
      help: 'The largest packet, in bytes.',
      section: 'Advanced',
      effect: 'inPlace',
      chosenBy: 'cloud',
    }),
    portSecurityEnabled: field(flag().optional(), {
      label: 'Port security',
      help: 'Off, new ports take no security groups and may send from any address.',
      section: 'Advanced',
      effect: 'inPlace',
      default: true,
    }),
    adminStateUp: adminStateUp('Off, it carries no traffic.'),
    shared: field(flag().optional(), {
      label: 'Shared',
      help: 'Every project can put instances on it.',
      section: 'For administrators',
      unlisted: true,
      effect: 'inPlace',
      default: false,
    }),
    external: field(flag().optional(), {
      label: 'External',
      help: 'Routers’ gateways and floating IPs can use it.',
      section: 'For administrators',
      unlisted: true,
      effect: 'inPlace',
      default: false,
    }),
  }),
  outputs: z.object({
    subnets: output.list('Subnets', { ref: { kind: 'subnet' }, unlisted: true }),
    external: output.flag('External'),
    shared: output.flag('Shared'),
    attachable: field(z.boolean().nullable(), { label: 'Open to this project’s instances', unlisted: true }),
    ...history,
  }),
  hasStatus: true,
  columns: ['subnets', 'external', 'shared', 'createdAt'],
  related: [
    { title: 'Subnets', kind: 'subnet', field: 'networkId' },
    { title: 'Ports', kind: 'port', field: 'networkId' },
  ],
})
