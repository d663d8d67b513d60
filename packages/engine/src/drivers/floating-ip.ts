import { path } from '@sextant/openstack'
import { kinds } from '@sextant/resources'
import { z } from 'zod'

import { mapInBatches } from '../batches.ts'
import { type Context, neutron } from '../context.ts'
import { type Driver, listAll, type Live, touching } from '../driver.ts'
import { invalid } from '../problem.ts'
import { defineCreate, defineDelete } from './common-steps.ts'
import { networkDriver } from './network.ts'
import { neutronItem, ownOnly } from './neutron.ts'
import { instanceOf, readPort } from './port.ts'
import { maybeText } from './wire.ts'

type FloatingIp = typeof kinds.floatingIp

const where = { service: neutron, path: '/floatingips' }

const schema = neutronItem.extend({
  floating_ip_address: z.string(),
  floating_network_id: z.string(),
  fixed_ip_address: maybeText,
  port_id: maybeText,
  port_details: z.object({ device_id: maybeText, device_owner: maybeText }).nullish(),
})

/** `port_id` without `instanceId` means that it leads to something else, such as a load balancer. */
export type Floating = z.infer<typeof schema> & { instanceId: string | null }

async function withInstance(ctx: Context, ip: z.infer<typeof schema>): Promise<Floating> {
  // The details are an extension, which not every cloud has.
  const port = ip.port_details ?? (ip.port_id && (await readPort(ctx, ip.port_id)))
  return { ...ip, instanceId: port ? instanceOf(port) : null }
}

export async function listFloating(
  ctx: Context,
  filter: Record<string, string | string[]> = {},
): Promise<Floating[]> {
  const all = await neutron(ctx).list(where.path, {
    key: 'floatingips',
    schema,
    query: { ...ownOnly.query(ctx), ...filter },
  })
  return mapInBatches(all, (ip) => withInstance(ctx, ip))
}

export async function findFloating(ctx: Context, id: string): Promise<Floating | undefined> {
  const found = (
    await neutron(ctx).find(path`/floatingips/${id}`, { schema: z.object({ floatingip: schema }) })
  )?.floatingip
  return found?.id === id && ownOnly.belongs(found, ctx) ? withInstance(ctx, found) : undefined
}

async function toLives(ctx: Context, all: Floating[]): Promise<Live<FloatingIp>[]> {
  const networks = all.length > 0 ? await listAll(networkDriver, ctx) : []
  return all.map((ip) => ({
    id: ip.id,
    name: ip.floating_ip_address,
    status: null,
    inputs: { pool: networks.find(({ id }) => id === ip.floating_network_id)?.name },
    outputs: {
      address: ip.floating_ip_address,
      instanceId: ip.instanceId,
      fixedIp: ip.fixed_ip_address,
      createdAt: ip.created_at,
    },
  }))
}

const create = defineCreate<{ floating_network_id: string }>('floatingIp.create', {
  ...where,
  key: 'floatingip',
  lookalikes: async (ctx, fields) => (await listFloating(ctx, fields)).map(({ id }) => id),
})
const remove = defineDelete('floatingIp.delete', where)

export const floatingIpDriver: Driver<FloatingIp> = {
  kind: kinds.floatingIp,
  async *list(ctx) {
    yield { items: await toLives(ctx, await listFloating(ctx)) }
  },
  async find(ctx, id) {
    const ip = await findFloating(ctx, id)
    return ip && (await toLives(ctx, [ip]))[0]
  },
  manage: {
    async create({ ctx, inputs: { pool } }) {
      const [network, twin] = (await listAll(networkDriver, ctx)).filter(
        ({ name, outputs }) => name === pool && outputs.external,
      )
      if (!network || twin)
        throw invalid({
          path: 'pool',
          message: twin ? 'Two external networks have this name.' : 'This is not an external network.',
        })
      return {
        name: `from ${network.name}`,
        steps: [
          create(`Allocate a floating IP from ${network.name}`, {
            fields: { floating_network_id: network.id },
          }),
        ],
        usage: { floatingIps: 1 },
      }
    },
    async remove({ live: { id, name, outputs }, find }) {
      const instance = await find(kinds.instance, outputs.instanceId ?? undefined)
      return {
        steps: [
          remove(
            `Release ${name}`,
            {},
            { removes: true, forgets: [{ kind: kinds.floatingIpAssociate.name, id }] },
          ),
        ],
        losses: [`The address ${name}. It goes back to the pool, where anyone may get it.`],
        warnings: outputs.fixedIp ? [`${instance?.name ?? outputs.fixedIp} stops answering on ${name}.`] : [],
        downtime: outputs.fixedIp !== null,
        usage: { floatingIps: -1 },
        touches: touching(kinds.instance, instance?.id),
      }
    },
  },
}
