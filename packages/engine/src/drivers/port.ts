import { kinds } from '@sextant/resources'
import { z } from 'zod'

import { neutron } from '../context.ts'
import { neutronItem, ownOnly } from './neutron.ts'
import { collection, maybeText } from './wire.ts'

export const portDriver = collection(kinds.port, {
  ...ownOnly,
  service: neutron,
  path: '/ports',
  key: 'ports',
  itemKey: 'port',
  limit: 1000,
  schema: neutronItem.extend({
    status: z.string(),
    network_id: z.string(),
    mac_address: z.string(),
    fixed_ips: z.array(z.object({ ip_address: z.string() })),
    device_id: maybeText,
    device_owner: maybeText,
  }),
  toLive: (port) => ({
    id: port.id,
    name: port.name,
    status: port.status,
    inputs: {},
    outputs: {
      fixedIps: port.fixed_ips.map((each) => each.ip_address),
      macAddress: port.mac_address,
      networkId: port.network_id,
      instanceId: port.device_owner?.startsWith('compute:') ? port.device_id : null,
      attached: port.device_id !== null,
    },
  }),
})
