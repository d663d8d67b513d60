/** An association has the id of its floating IP, since an address leads to one place at a time. */
import { isIPv4 } from 'node:net'

import { path } from '@sextant/openstack'
import { type InputsOf, kinds } from '@sextant/resources'

import { type Context, neutron } from '../context.ts'
import { Pending } from '../deferred.ts'
import { type Draft, type Driver, type Live, type Planning, touching } from '../driver.ts'
import { invalid, ProblemError } from '../problem.ts'
import { defineStep } from '../step.ts'
import { findFloating, type Floating, listFloating } from './floating-ip.ts'
import { findInstance } from './instance/read.ts'
import { addressesOf, listPorts } from './port.ts'
import { unlessGone } from './wire.ts'

type Association = typeof kinds.floatingIpAssociate

function toLive({
  id,
  instanceId,
  floating_ip_address: floatingIp,
  fixed_ip_address: fixedIp,
}: Floating): Live<Association>[] {
  if (!instanceId) return []
  const importId = `${floatingIp}/${instanceId}/${fixedIp ?? ''}`
  return [
    {
      id,
      importId,
      name: floatingIp,
      status: null,
      inputs: { floatingIp, instanceId, fixedIp: fixedIp ?? undefined },
      outputs: {},
    },
  ]
}

const byAddress = async (ctx: Context, address: string) =>
  (await listFloating(ctx, { floating_ip_address: address }))[0]

function fixedV4Of(instance?: Live<typeof kinds.instance>): string[] {
  return (
    instance?.outputs.addresses.flatMap(({ type, address }) =>
      type === 'fixed' && !address.includes(':') ? address : [],
    ) ?? []
  )
}

interface Pointing {
  floatingIp: string
  /** Default: the step's own resource, which is then an instance. */
  instanceId?: string
  fixedIp?: string
  /** The network to prefer, when no address is named. */
  networkId?: string
  /** The port that holds it now, so that a plan goes stale when that changes. */
  from?: string | null
  /** Whether the association is the change's new resource. */
  makes?: boolean
}

export const point = defineStep<Pointing>('floatingIpAssociate.point', {
  async call({ ctx, id, args }) {
    const instanceId = args.instanceId ?? id
    const [ip, ports, instance] = await Promise.all([
      byAddress(ctx, args.floatingIp),
      listPorts(ctx, { device_id: instanceId }),
      findInstance(ctx, instanceId),
    ])
    // Nova knows the order of the interfaces, and Neutron has the latest addresses.
    const all = ports
      .toSorted((a, b) => Number(b.network_id === args.networkId) - Number(a.network_id === args.networkId))
      .flatMap(addressesOf)
      .filter((each) => !each.includes(':'))
    const fixedIp =
      args.fixedIp ??
      (args.networkId ? undefined : fixedV4Of(instance).find((each) => all.includes(each))) ??
      all[0]
    const port = ports.find((each) => addressesOf(each).some((address) => address === fixedIp))
    if (!ip) throw new ProblemError('notFound', `The floating IP ${args.floatingIp} has been released.`)
    if (!port)
      throw new ProblemError(
        'conflict',
        `The instance has no ${args.fixedIp ? `address ${args.fixedIp}` : 'IPv4 address'} for ${args.floatingIp} to lead to.`,
      )
    const body = { floatingip: { port_id: port.id, fixed_ip_address: fixedIp } }
    const { requestId } = await neutron(ctx).request('PUT', path`/floatingips/${ip.id}`, { body })
    return { requestId, id: args.makes ? ip.id : undefined }
  },
  carriedTo: async ({ ctx, args }) => (await byAddress(ctx, args.floatingIp))?.id,
})

const awaitShown = defineStep<{ floatingIp: string; instanceId: string }>('floatingIpAssociate.await', {
  call: () => Promise.resolve({}),
  done: async ({ ctx, args }) =>
    (await findInstance(ctx, args.instanceId))?.outputs.addresses.some(
      ({ address }) => address === args.floatingIp,
    ) ?? false,
  timeoutMs: 10 * 60_000,
})

export const unpoint = defineStep('floatingIpAssociate.delete', {
  call: ({ ctx, id }) =>
    unlessGone(
      neutron(ctx).request('PUT', path`/floatingips/${id}`, { body: { floatingip: { port_id: null } } }),
    ),
})

async function planPointing(
  { ctx, find, replaces }: Planning & { replaces?: Live<Association> },
  inputs: InputsOf<Association>,
  makes: boolean,
): Promise<Draft> {
  const { floatingIp, instanceId, fixedIp, networkId } = inputs
  const [ip, instance] = await Promise.all([
    typeof floatingIp === 'string' ? byAddress(ctx, floatingIp) : undefined,
    find(kinds.instance, instanceId),
  ])
  if (instance && fixedIp) {
    const addresses = (await listPorts(ctx, { device_id: instance.id })).flatMap(addressesOf)
    if (!addresses.includes(fixedIp))
      throw invalid({
        path: 'fixedIp',
        message: `${instance.name} has no such address. It has ${addresses.join(', ') || 'none'}.`,
      })
  }
  const leadsTo = fixedIp ?? (networkId ? undefined : fixedV4Of(instance)[0])
  const rivals = instance && leadsTo ? await listFloating(ctx, { fixed_ip_address: leadsTo }) : []
  const rival = rivals.find(
    (other) => other.instanceId === instance?.id && other.id !== ip?.id && other.id !== replaces?.id,
  )
  // Neutron takes an address from its holder without a word.
  const isTaken = Boolean(ip?.port_id) && ip?.instanceId !== instance?.id
  const holder = isTaken ? await find(kinds.instance, ip?.instanceId ?? undefined) : undefined
  const [name, target] = [
    ip?.floating_ip_address ?? 'the new floating IP',
    instance?.name ?? Pending.nameOf(instanceId),
  ]
  return {
    name: ip ? name : `for ${target}`,
    steps: [
      point(`Point ${name} at ${target}`, {
        floatingIp,
        instanceId,
        fixedIp,
        networkId,
        from: ip?.port_id,
        makes,
      }),
      ...(inputs.waitUntilAssociated
        ? [awaitShown(`Wait until Nova shows ${name}`, { floatingIp, instanceId })]
        : []),
    ],
    warnings: [
      ...(isTaken
        ? [
            `${name} is taken from ${holder?.name ?? `the port at ${ip?.fixed_ip_address}`}, which stops answering on it.`,
          ]
        : []),
      ...(rival
        ? [
            `${rival.floating_ip_address} already leads to ${leadsTo}, and Neutron refuses a second address from the same network.`,
          ]
        : []),
    ],
    downtime: isTaken,
    touches: [
      ...touching(kinds.floatingIp, ip?.id),
      ...touching(kinds.floatingIpAssociate, ip?.id, makes && isTaken),
      ...touching(kinds.instance, instanceId),
      ...touching(kinds.instance, holder?.id),
    ],
  }
}

export const floatingIpAssociateDriver: Driver<Association> = {
  kind: kinds.floatingIpAssociate,
  async *list(ctx) {
    yield { items: (await listFloating(ctx)).flatMap(toLive) }
  },
  async find(ctx, id) {
    const ip = await findFloating(ctx, id)
    return ip && toLive(ip)[0]
  },
  async fromImportId(importId, ctx) {
    const [address = ''] = importId.split('/')
    return isIPv4(address) ? (await byAddress(ctx, address))?.id : undefined
  },
  manage: {
    create: (planning) => planPointing(planning, planning.inputs, true),
    async update(planning) {
      const { live, wanted, changed } = planning
      // The old instance's address means nothing on another.
      const keepsAddress = changed.has('fixedIp')
      const inputs = {
        ...wanted,
        floatingIp: live.name,
        instanceId: wanted.instanceId ?? '',
        fixedIp: keepsAddress ? wanted.fixedIp : undefined,
      }
      return { ...(await planPointing(planning, inputs, false)), resets: keepsAddress ? [] : ['fixedIp'] }
    },
    async remove({ live: { id, name, inputs }, find }) {
      const instance = (await find(kinds.instance, inputs.instanceId))?.name ?? 'its instance'
      return {
        steps: [unpoint(`Disconnect ${name} from ${instance}`, {}, { removes: true })],
        losses: [`The way to ${instance} through ${name}. The address stays in the project.`],
        downtime: true,
        touches: [...touching(kinds.floatingIp, id), ...touching(kinds.instance, inputs.instanceId)],
      }
    },
    // A fixed address takes one floating IP at a time.
    succeed: ({ changed }) => ({
      deleteFirst: true,
      ...(changed.has('instanceId') &&
        !changed.has('fixedIp') && { inputs: { fixedIp: undefined }, resets: ['fixedIp'] }),
    }),
  },
}
