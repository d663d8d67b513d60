/** A router interface is a port that a router holds, and has that port's id. */
import { path } from '@sextant/openstack'
import { type FieldError, kinds } from '@sextant/resources'
import { z } from 'zod'

import { type Context, neutron } from '../context.ts'
import { Pending } from '../deferred.ts'
import { type Creating, type Driver, type Live, touching } from '../driver.ts'
import { invalid } from '../problem.ts'
import { defineStep, newSince } from '../step.ts'
import { listFloating } from './floating-ip.ts'
import { called, isDoomed, without } from './neutron-steps.ts'
import { isRouterInterface, ROUTER_INTERFACES } from './neutron-users.ts'
import { ownOnly } from './neutron.ts'
import { addressesOf, listPorts, portAt, portSchema, readPort } from './port.ts'
import { overlap, spanOf } from './ranges.ts'
import { collection, unlessGone } from './wire.ts'

type Interface = typeof kinds.routerInterface

const interfaces = collection(kinds.routerInterface, {
  service: neutron,
  path: '/ports',
  key: 'ports',
  itemKey: 'port',
  schema: portSchema,
  query: (ctx) => ({ ...ownOnly.query(ctx), device_owner: ROUTER_INTERFACES }),
  belongs: (port, ctx) => ownOnly.belongs(port, ctx) && isRouterInterface(port),
  toLive: (port) => ({
    id: port.id,
    name: addressesOf(port)[0] ?? port.mac_address,
    status: null,
    inputs: {
      routerId: port.device_id ?? undefined,
      subnetId: port.fixed_ips[0]?.subnet_id,
      portId: port.id,
    },
    outputs: { networkId: port.network_id },
    // Neutron names none of the ports that it makes.
    notOwn: [port.name ? 'subnetId' : 'portId'],
  }),
})

const portsOf = (ctx: Context, router: string) =>
  listPorts(ctx, { device_id: router, device_owner: ROUTER_INTERFACES })

interface Adding {
  router: string
  body: { subnet_id?: string; port_id?: string }
}

async function lookalikes(ctx: Context, { router, body }: Adding): Promise<string[]> {
  return (await portsOf(ctx, router))
    .filter(
      ({ id, fixed_ips }) => id === body.port_id || fixed_ips.some((ip) => ip.subnet_id === body.subnet_id),
    )
    .map(({ id }) => id)
}

const add = defineStep<Adding, string[]>('routerInterface.create', {
  mark: ({ ctx, args }) => lookalikes(ctx, args),
  async call({ ctx, args: { router, body } }) {
    const { data, requestId } = await neutron(ctx).request(
      'PUT',
      path`/routers/${router}/add_router_interface`,
      {
        body,
        schema: z.object({ port_id: z.string() }),
      },
    )
    return { requestId, id: data.port_id }
  },
  look: async ({ ctx, args, mark }) => newSince(mark, await lookalikes(ctx, args)),
})

const remove = defineStep<{ router: string }>('routerInterface.delete', {
  call: ({ ctx, id, args }) =>
    unlessGone(
      neutron(ctx).request('PUT', path`/routers/${args.router}/remove_router_interface`, {
        body: { port_id: id },
      }),
    ),
})

async function subnetError(planning: Creating<Interface>, subnet: Live<typeof kinds.subnet>) {
  const { ctx, inputs, replaces, find, asked } = planning
  const { cidr = '', gatewayIp, networkId = '' } = subnet.inputs
  if (subnet.foreign) return `${called(subnet)} is another project’s subnet.`
  // The same plan may be giving it another gateway.
  const planned = asked(kinds.subnet).some(
    (each) =>
      each.id === subnet.id &&
      (each.inputs.gatewayIp ?? each.inputs.noGateway) !== undefined &&
      each.inputs.gatewayIp !== gatewayIp,
  )
  if (!gatewayIp && !planned) return `${called(subnet)} has no gateway address for the router to take.`
  const holder = gatewayIp && !planned ? await portAt(ctx, networkId, gatewayIp) : undefined
  if (holder && holder.id !== replaces?.id) {
    const router = await find(kinds.router, holder.device_id ?? undefined)
    return `Its gateway ${gatewayIp} is taken by ${router ? `the router ${called(router)}` : 'a port'}.`
  }
  const ports = typeof inputs.routerId === 'string' ? await portsOf(ctx, inputs.routerId) : []
  const joined = await Promise.all(
    ports
      .filter(({ id }) => id !== replaces?.id)
      .flatMap((port) => port.fixed_ips.map((ip) => find(kinds.subnet, ip.subnet_id))),
  )
  const rival = joined.find((each) => each?.inputs.cidr && overlap(spanOf(each.inputs.cidr), spanOf(cidr)))
  return rival && `${cidr} overlaps ${rival.inputs.cidr} of ${called(rival)}, which the router already has.`
}

export const routerInterfaceDriver: Driver<Interface> = {
  ...interfaces,
  manage: {
    async create(planning) {
      const { routerId, subnetId, portId } = planning.inputs
      const [router, subnet, port] = await Promise.all([
        planning.find(kinds.router, routerId),
        planning.find(kinds.subnet, subnetId),
        planning.find(kinds.port, portId),
      ])
      const message = subnet && (await subnetError(planning, subnet))
      const errors: FieldError[] = [
        ...(message ? [{ path: 'subnetId', message }] : []),
        ...(port?.outputs.attached ? [{ path: 'portId', message: 'This port is in use.' }] : []),
      ]
      if (errors.length > 0) throw invalid(...errors)
      const end = subnet ?? port
      const from = end ? called(end) : Pending.nameOf(subnetId ?? portId)
      const to = router ? called(router) : Pending.nameOf(routerId)
      return {
        name: `of ${to}`,
        steps: [
          add(`Connect ${from} to ${to}`, {
            router: routerId,
            body: { subnet_id: subnetId, port_id: portId },
          }),
        ],
        usage: portId ? undefined : { ports: 1 },
        touches: touching(kinds.router, routerId),
      }
    },
    async remove(planning) {
      const { ctx, live, find } = planning
      const { id, name, inputs } = live
      const [router, subnet, port] = await Promise.all([
        find(kinds.router, inputs.routerId),
        find(kinds.subnet, inputs.subnetId),
        readPort(ctx, id),
      ])
      const [from, to] = [subnet ? called(subnet) : name, router ? called(router) : 'its router']
      const portGoes = !isDoomed(planning, kinds.port, id)
      const forgets = portGoes ? [{ kind: kinds.port.name, id }] : []
      return {
        steps: [
          remove(
            `Disconnect ${from} from ${to}`,
            { router: inputs.routerId ?? '' },
            { removes: true, forgets },
          ),
        ],
        losses: [
          `The route between ${from} and ${to}. Instances there reach nothing through it any more.`,
          ...(portGoes && port?.name
            ? [`The port ${port.name}, which Neutron deletes with the interface.`]
            : []),
        ],
        downtime: true,
        usage: portGoes ? { ports: -1 } : undefined,
        touches: touching(kinds.router, inputs.routerId),
      }
    },
    async users(planning) {
      const { ctx, find } = planning
      const { inputs } = planning.live
      const [subnet, floating] = await Promise.all([
        find(kinds.subnet, inputs.subnetId),
        listFloating(ctx, { router_id: inputs.routerId ?? '' }),
      ])
      const range = subnet?.inputs.cidr
      const routed = floating.filter(
        (ip) => range && ip.fixed_ip_address && overlap(spanOf(range), spanOf(ip.fixed_ip_address)),
      )
      return routed.map(({ id, floating_ip_address: name, instanceId, port_id: portId }) => {
        const link = instanceId
          ? { kind: kinds.floatingIpAssociate.name, id }
          : { kind: kinds.port.name, id: portId ?? '' }
        // Deleting its instance frees it as well as deleting the association does.
        const instanceGoes = instanceId && isDoomed(planning, kinds.instance, instanceId)
        const within = instanceGoes ? { kind: kinds.instance.name, id: instanceId } : link
        return { kind: kinds.floatingIp.name, id, name, within }
      })
    },
    // The old port goes with the old interface, so the new one is on a subnet unless it is given another port.
    succeed({ changed, tracked }) {
      if (changed.has('portId')) return { ...without(['subnetId']), deleteFirst: !changed.has('routerId') }
      if (!changed.has('subnetId') && tracked?.resolved.portId && !tracked.resolved.subnetId) {
        const message = 'Its port is deleted with it, so another router needs another port, or a subnet.'
        throw invalid({ path: 'routerId', message })
      }
      return { ...without(['portId']), deleteFirst: !changed.has('subnetId') || !changed.has('routerId') }
    },
  },
}
