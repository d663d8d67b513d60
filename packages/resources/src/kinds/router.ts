import { z } from 'zod'

import { field } from '../field.ts'
import { defineKind } from '../kind.ts'
import { flag, reference } from '../values.ts'
import { output } from './common.ts'
import { adminStateUp, history, name, notes } from './neutron.ts'

export const router = defineKind({
  name: 'router',
  label: 'router',
  plural: 'routers',
  summary: 'A router joins subnets to each other and to the outside.',
  service: 'network',
  provider: { pulumi: 'networking/router:Router', terraform: 'networking_router_v2' },
  group: 'Network',
  inputs: z.strictObject({
    name,
    externalNetworkId: field(reference().optional(), {
      label: 'External network',
      help: 'Its way out, which floating IPs need. With none, it only joins your subnets.',
      effect: 'inPlace',
      ref: { kind: 'network', where: { external: true } },
    }),
    ...notes,
    adminStateUp: adminStateUp('Off, it forwards nothing.'),
    enableSnat: field(flag().optional(), {
      label: 'Source NAT',
      help: 'Instances with no floating IP go out through the router’s address.',
      section: 'For administrators',
      effect: 'inPlace',
      default: true,
    }),
  }),
  outputs: z.object({ externalIps: output.list('External addresses', { format: 'code' }), ...history }),
  hasStatus: true,
  columns: ['externalNetworkId', 'externalIps', 'createdAt'],
  related: [{ title: 'Interfaces', kind: 'routerInterface', field: 'routerId' }],
})
