import { kinds } from '@sextant/resources'
import { z } from 'zod'

import { neutron } from '../context.ts'
import { neutronItem, ownOnly } from './neutron.ts'
import { collection } from './wire.ts'

export const networkDriver = collection(kinds.network, {
  service: neutron,
  path: '/networks',
  key: 'networks',
  itemKey: 'network',
  schema: neutronItem.extend({
    status: z.string(),
    subnets: z.array(z.string()),
    shared: z.boolean(),
    'router:external': z.boolean().default(false),
  }),
  belongs: (network, ctx) => ownOnly.belongs(network, ctx) || network.shared || network['router:external'],
  toLive: (network, ctx) => ({
    id: network.id,
    name: network.name,
    status: network.status,
    inputs: {},
    outputs: {
      subnets: network.subnets,
      external: network['router:external'],
      shared: network.shared,
      attachable: network.shared || ownOnly.belongs(network, ctx),
      createdAt: network.created_at,
    },
  }),
})
