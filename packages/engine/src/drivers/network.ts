import { kinds } from '@sextant/resources'
import { z } from 'zod'

import { neutron } from '../context.ts'
import { addUsage, type Driver } from '../driver.ts'
import { called, isDoomed, neutronSteps, readCommon, taggedItem, unlessAdmin } from './neutron-steps.ts'
import { portsOn, usersOfSegment } from './neutron-users.ts'
import { ownOnly } from './neutron.ts'
import { collection } from './wire.ts'

type Network = typeof kinds.network

const networks = collection(kinds.network, {
  service: neutron,
  path: '/networks',
  key: 'networks',
  itemKey: 'network',
  schema: taggedItem.extend({
    status: z.string(),
    subnets: z.array(z.string()),
    shared: z.boolean(),
    'router:external': z.boolean().default(false),
    admin_state_up: z.boolean().default(true),
    mtu: z.number().nullish(),
    port_security_enabled: z.boolean().nullish(),
  }),
  belongs: (network, ctx) => ownOnly.belongs(network, ctx) || network.shared || network['router:external'],
  toLive(network, ctx) {
    const { inputs, outputs, ...common } = readCommon(network)
    const { status, subnets, shared, 'router:external': external } = network
    const isOwn = ownOnly.belongs(network, ctx)
    return {
      ...common,
      status,
      foreign: isOwn ? undefined : true,
      inputs: {
        ...inputs,
        adminStateUp: network.admin_state_up,
        mtu: network.mtu || undefined,
        portSecurityEnabled: network.port_security_enabled ?? undefined,
        shared,
        external,
      },
      outputs: { ...outputs, subnets, external, shared, attachable: shared || isOwn },
    }
  },
})

const steps = neutronSteps(
  kinds.network,
  {
    adminStateUp: 'admin_state_up',
    mtu: 'mtu',
    portSecurityEnabled: 'port_security_enabled',
    shared: 'shared',
    external: 'router:external',
  },
  async (ctx, id) => (await portsOn(ctx, { network_id: id })).length > 0,
)

const OPENING = 'make a network shared or external'

export const networkDriver: Driver<Network> & typeof networks = {
  ...networks,
  manage: {
    create: ({ ctx, inputs }) =>
      Promise.resolve({
        ...steps.create(inputs),
        warnings: inputs.shared || inputs.external ? unlessAdmin(ctx, OPENING) : [],
      }),
    async update(planning) {
      const { ctx, live, wanted, changed } = planning
      const isUsed = (await portsOn(ctx, { network_id: live.id })).length > 0
      const cuts = isUsed && changed.has('adminStateUp') && wanted.adminStateUp === false
      return {
        steps: steps.edit(planning),
        warnings: [
          ...(cuts ? [`Everything on ${called(live)} is cut off until it is enabled again.`] : []),
          ...(isUsed && changed.has('mtu')
            ? ['Instances keep the old MTU until they are stopped and started.']
            : []),
          ...(isUsed && changed.has('portSecurityEnabled')
            ? ['Its present ports keep their own port security.']
            : []),
          ...(changed.has('shared') && wanted.shared
            ? ['Every project will be able to put instances on it.']
            : []),
          ...(changed.has('shared') || changed.has('external') ? unlessAdmin(ctx, OPENING) : []),
        ],
        downtime: cuts,
      }
    },
    async remove(planning) {
      const { live, find } = planning
      const staying = live.outputs.subnets.filter((id) => !isDoomed(planning, kinds.subnet, id))
      const found = await Promise.all(staying.toSorted().map((id) => find(kinds.subnet, id)))
      const along = found.filter((subnet) => subnet !== undefined)
      const removal = steps.remove(
        live,
        along.map(({ id }) => ({ kind: kinds.subnet.name, id })),
      )
      return {
        ...removal,
        losses: [
          `The network ${called(live)}.`,
          ...along.map((subnet) => `Its subnet ${called(subnet)}, ${subnet.outputs.cidr}.`),
        ],
        usage: addUsage(removal.usage, { subnets: -along.length }),
      }
    },
    users: async (planning) =>
      usersOfSegment(planning, 'fixedNetwork', await portsOn(planning.ctx, { network_id: planning.live.id })),
  },
}
