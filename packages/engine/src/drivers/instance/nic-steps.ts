/** Steps on interfaces. Each acts on the instance in its arguments or, failing that, on its own resource. */
import { path } from '@sextant/openstack'
import { z } from 'zod'

import { type Context, neutron, nova } from '../../context.ts'
import { defineStep, type StepRun } from '../../step.ts'
import { leftBehind, readPort } from '../port.ts'
import { deleteIfThere, pairId } from '../wire.ts'
import { type Nic, readNics, remembered } from './nics.ts'
import { isIdle, serverOf } from './server-action.ts'

const timeoutMs = 10 * 60_000

interface Attaching {
  instanceId?: string
  uuid?: string
  port?: string
  address?: string
  /** Whether the interface is the change's new resource. */
  makes?: boolean
}

async function added(run: StepRun<Attaching, string[]>): Promise<Nic[]> {
  const { uuid, port, address } = run.args
  const fits = (nic: Nic) =>
    nic.port === port || (nic.network === uuid && (!address || nic.addresses.includes(address)))
  return (await readNics(run.ctx, serverOf(run))).filter((nic) => !run.mark.includes(nic.port) && fits(nic))
}

export const attachNic = defineStep<Attaching, string[]>('instance.attachNic', {
  ready: isIdle,
  mark: async (run) => (await readNics(run.ctx, serverOf(run))).map((nic) => nic.port),
  async call(run) {
    const {
      ctx,
      args: { port, uuid, address, makes },
    } = run
    const existing = port ?? (await leftBehind(ctx, uuid, address))
    const interfaceAttachment = existing
      ? { port_id: existing }
      : { net_id: uuid, fixed_ips: address && [{ ip_address: address }] }
    const schema = z.object({ interfaceAttachment: z.object({ port_id: z.string() }) })
    const { data, requestId } = await nova(ctx).request(
      'POST',
      path`/servers/${serverOf(run)}/os-interface`,
      { body: { interfaceAttachment }, schema },
    )
    return { requestId, id: makes ? pairId(serverOf(run), data.interfaceAttachment.port_id) : undefined }
  },
  async look(run) {
    const nics = await added(run)
    if (run.args.makes) return { made: nics.map((nic) => pairId(serverOf(run), nic.port)) }
    return nics.length > 0 ? 'arrived' : 'absent'
  },
  async done(run) {
    const [nic] = await added(run)
    if (nic && !run.args.makes) run.memo.ports = [...(remembered(run.memo, 'ports') ?? []), nic.port]
    return nic !== undefined
  },
  carriedTo: async (run) => (await added(run)).map((nic) => pairId(serverOf(run), nic.port))[0],
  timeoutMs,
})

export const detachNic = defineStep<{ instanceId?: string; port: string }>('instance.detachNic', {
  ready: isIdle,
  call: (run) => deleteIfThere(nova(run.ctx), path`/servers/${serverOf(run)}/os-interface/${run.args.port}`),
  async done(run) {
    const { ctx, args, memo } = run
    if ((await readPort(ctx, args.port))?.device_id === serverOf(run)) return false
    if (!args.instanceId) memo.ports = remembered(memo, 'ports')?.filter((port) => port !== args.port)
    return true
  },
  timeoutMs,
})

interface Regrouping {
  /** The port: by its id, by its address, or by its place among those that `networks` stands for. */
  which: { port: string } | { address: string } | { index: number }
  add: string[]
  drop: string[] | 'others'
}

async function pickNic(
  ctx: Context,
  { id, args: { which }, memo }: StepRun<Regrouping>,
): Promise<Nic | undefined> {
  const nics = await readNics(ctx, id)
  if ('address' in which) return nics.find((nic) => nic.addresses.includes(which.address))
  const port = 'port' in which ? which.port : remembered(memo, 'ports')?.at(which.index)
  return nics.find((nic) => nic.port === port)
}

/** Through Neutron, because Nova's own actions would reach every port, those that others own included. */
export const regroup = defineStep<Regrouping>('instance.regroup', {
  async call(run) {
    const {
      ctx,
      args: { add, drop },
    } = run
    const nic = await pickNic(ctx, run)
    if (!nic?.groups) return {}
    const kept = drop === 'others' ? [] : nic.groups.filter((group) => !drop.includes(group))
    return neutron(ctx).request('PUT', path`/ports/${nic.port}`, {
      body: { port: { security_groups: [...new Set([...kept, ...add])] } },
    })
  },
})
