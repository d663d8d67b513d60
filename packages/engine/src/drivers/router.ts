import { type InputsOf, kinds } from '@sextant/resources'
import { z } from 'zod'

import { neutron } from '../context.ts'
import type { Driver, Planning } from '../driver.ts'
import { invalid, ProblemError } from '../problem.ts'
import { listFloating } from './floating-ip.ts'
import { called, neutronSteps, readCommon, taggedItem, unlessAdmin } from './neutron-steps.ts'
import { portName, ROUTER_INTERFACES } from './neutron-users.ts'
import { ownOnly } from './neutron.ts'
import { listPorts } from './port.ts'
import { collection } from './wire.ts'

type Router = typeof kinds.router

const routers = collection(kinds.router, {
  ...ownOnly,
  service: neutron,
  path: '/routers',
  key: 'routers',
  itemKey: 'router',
  schema: taggedItem.extend({
    status: z.string(),
    admin_state_up: z.boolean().default(true),
    external_gateway_info: z
      .object({
        network_id: z.string(),
        enable_snat: z.boolean().optional(),
        external_fixed_ips: z.array(z.object({ ip_address: z.string() })).default([]),
      })
      .nullish(),
  }),
  toLive(router) {
    const { inputs, outputs, ...common } = readCommon(router)
    const gateway = router.external_gateway_info
    return {
      ...common,
      status: router.status,
      inputs: {
        ...inputs,
        adminStateUp: router.admin_state_up,
        externalNetworkId: gateway?.network_id,
        enableSnat: gateway?.enable_snat,
      },
      outputs: { ...outputs, externalIps: gateway?.external_fixed_ips.map((ip) => ip.ip_address) ?? [] },
    }
  },
})

const steps = neutronSteps(kinds.router, { adminStateUp: 'admin_state_up' })

/** Only an administrator may name `enable_snat` at all, so it is left out unless it says something. */
async function gatewayOf({ find }: Planning, values: Partial<InputsOf<Router>>, snatChanges: boolean) {
  const { externalNetworkId, enableSnat = true } = values
  const network = await find(kinds.network, externalNetworkId)
  if (network && !network.outputs.external)
    throw invalid({ path: 'externalNetworkId', message: `${called(network)} is not an external network.` })
  if (!externalNetworkId && snatChanges && !enableSnat)
    throw invalid({ path: 'enableSnat', message: 'This needs an external network.' })
  return (
    externalNetworkId && {
      network_id: externalNetworkId,
      enable_snat: snatChanges || !enableSnat ? enableSnat : undefined,
    }
  )
}

const SNAT = 'set source NAT'

export const routerDriver: Driver<Router> = {
  ...routers,
  manage: {
    async create(planning) {
      const { ctx, inputs } = planning
      const noSnat = inputs.enableSnat === false
      return {
        ...steps.create(inputs, { external_gateway_info: await gatewayOf(planning, inputs, noSnat) }),
        warnings: noSnat ? unlessAdmin(ctx, SNAT) : [],
      }
    },
    async update(planning) {
      const { ctx, live, wanted, changed } = planning
      const { externalIps } = live.outputs
      const leaves = changed.has('externalNetworkId') && live.inputs.externalNetworkId !== undefined
      const floating = leaves ? await listFloating(ctx, { router_id: live.id }) : []
      if (floating.length > 0) {
        const all = floating.map((ip) => ip.floating_ip_address).toSorted()
        throw new ProblemError(
          'inUse',
          `The router ${called(live)} cannot leave its external network while these floating IPs lead through it: ${all.join(', ')}. Disconnect them first.`,
        )
      }
      const snatChanges = changed.has('enableSnat')
      const gateway =
        changed.has('externalNetworkId') || snatChanges
          ? ((await gatewayOf(planning, wanted, snatChanges)) ?? {})
          : undefined
      const stops = changed.has('adminStateUp') && wanted.adminStateUp === false
      const endsSnat = snatChanges && wanted.enableSnat === false
      return {
        steps: steps.edit(planning, { external_gateway_info: gateway }),
        losses:
          leaves && externalIps.length > 0 ? [`Its external address ${externalIps.join(' and ')}.`] : [],
        warnings: [
          ...(stops
            ? [`Nothing passes through ${called(live)} until it is enabled again, floating IPs included.`]
            : []),
          ...(leaves && !wanted.externalNetworkId
            ? ['Instances behind it can no longer reach the outside.']
            : []),
          ...(endsSnat ? ['Instances with no floating IP go out under their own addresses.'] : []),
          ...(snatChanges ? unlessAdmin(ctx, SNAT) : []),
        ],
        downtime: stops || leaves || endsSnat,
        resets: leaves && !wanted.externalNetworkId ? ['enableSnat'] : [],
      }
    },
    remove: ({ live }) =>
      Promise.resolve({
        ...steps.remove(live),
        losses: [
          `The router ${called(live)}.`,
          ...live.outputs.externalIps.map((ip) => `Its external address ${ip}.`),
        ],
      }),
    users: async ({ ctx, live }) =>
      (await listPorts(ctx, { device_id: live.id, device_owner: ROUTER_INTERFACES })).map((port) => ({
        kind: kinds.routerInterface.name,
        id: port.id,
        name: portName(port),
      })),
  },
}
