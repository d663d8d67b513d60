import { kinds } from '@sextant/resources'
import { z } from 'zod'

import { neutron } from '../context.ts'
import { type Driver, listAll } from '../driver.ts'
import { networkDriver } from './network.ts'
import { neutronItem } from './neutron.ts'
import { collection, maybeText } from './wire.ts'

const subnets = collection(kinds.subnet, {
  service: neutron,
  path: '/subnets',
  key: 'subnets',
  itemKey: 'subnet',
  schema: neutronItem.extend({ cidr: z.string(), gateway_ip: maybeText, network_id: z.string() }),
  toLive: ({ id, name, cidr, ...subnet }) => ({
    id,
    name,
    status: null,
    inputs: {},
    outputs: { cidr, gatewayIp: subnet.gateway_ip, networkId: subnet.network_id },
  }),
})

/** A subnet belongs in a scope when its network does. */
export const subnetDriver: Driver<typeof kinds.subnet> = {
  kind: kinds.subnet,
  async *list(ctx) {
    const [all, networks] = await Promise.all([listAll(subnets, ctx), listAll(networkDriver, ctx)])
    const visible = new Set(networks.flatMap((network) => network.outputs.subnets))
    yield { items: all.filter((subnet) => visible.has(subnet.id)) }
  },
  async find(ctx, id) {
    const subnet = await subnets.find(ctx, id)
    const networkId = subnet?.outputs.networkId
    return networkId && (await networkDriver.find(ctx, networkId)) ? subnet : undefined
  },
}
