import { path } from '@sextant/openstack'
import { formatAmount, isEmpty, kinds } from '@sextant/resources'
import { z } from 'zod'

import { type Context, isAdmin, nova } from '../context.ts'
import { type Driver, listAll, type Live } from '../driver.ts'
import { invalid } from '../problem.ts'
import { defineStep } from '../step.ts'
import { defineCreate, defineDelete } from './common-steps.ts'
import { collection, deleteIfThere, pairId, textMap } from './wire.ts'

type Flavor = typeof kinds.flavor

export type Size = Partial<Record<'vcpus' | 'ram' | 'disk', number | null>>

export function describeSize({ vcpus, ram, disk }: Size): string {
  return `${vcpus} vCPU${vcpus === 1 ? '' : 's'}, ${formatAmount(ram ?? 0, 'MiB')} memory${disk ? `, ${formatAmount(disk, 'GiB')} disk` : ''}`
}

const where = { service: nova, path: '/flavors' }

const flavors = collection(kinds.flavor, {
  ...where,
  listPath: '/flavors/detail',
  query: (ctx) => (isAdmin(ctx) ? { is_public: 'None' } : {}),
  key: 'flavors',
  itemKey: 'flavor',
  schema: z.object({
    id: z.string(),
    name: z.string(),
    vcpus: z.number(),
    ram: z.number(),
    disk: z.number(),
    // Before 2.75, no swap is an empty string.
    swap: z.coerce.number().default(0),
    rxtx_factor: z.coerce.number().default(1),
    extra_specs: z.record(z.string(), z.coerce.string()).optional(),
    'OS-FLV-EXT-DATA:ephemeral': z.number().default(0),
    'os-flavor-access:is_public': z.boolean().default(true),
  }),
  toLive: ({ id, name, vcpus, ram, disk, swap, ...flavor }) => ({
    id,
    name,
    status: null,
    inputs: {
      name,
      vcpus,
      ram,
      disk,
      swap,
      ephemeral: flavor['OS-FLV-EXT-DATA:ephemeral'],
      rxTxFactor: flavor.rxtx_factor,
      isPublic: flavor['os-flavor-access:is_public'],
      extraSpecs: flavor.extra_specs,
    },
    outputs: {},
  }),
})

/** Before 2.61, the extra specs take a call of their own. */
async function complete(ctx: Context, live: Live<Flavor>): Promise<Live<Flavor>> {
  if (live.inputs.extraSpecs) return live
  const reply = await nova(ctx).get(path`/flavors/${live.id}/os-extra_specs`, {
    schema: z.object({ extra_specs: textMap }),
  })
  return { ...live, inputs: { ...live.inputs, extraSpecs: reply.extra_specs } }
}

/** The ids of the projects that may use a flavor. A public one has no such list. */
export async function readAccess(ctx: Context, flavorId: string): Promise<string[]> {
  const schema = z.object({ flavor_access: z.array(z.object({ tenant_id: z.string() })) })
  return (
    (await nova(ctx).find(path`/flavors/${flavorId}/os-flavor-access`, { schema }))?.flavor_access.map(
      (each) => each.tenant_id,
    ) ?? []
  )
}

async function named(ctx: Context, name: string): Promise<string[]> {
  return (await listAll(flavors, ctx))
    .filter((flavor) => flavor.name.toLowerCase() === name.toLowerCase())
    .map(({ id }) => id)
}

const create = defineCreate<{ name: string } & Record<string, unknown>>('flavor.create', {
  ...where,
  key: 'flavor',
  lookalikes: (ctx, { name }) => named(ctx, name),
})
const remove = defineDelete('flavor.delete', where)

const setSpecs = defineStep<{ extra_specs: Record<string, string> }>('flavor.setSpecs', {
  call: ({ ctx, id, args }) => nova(ctx).request('POST', path`/flavors/${id}/os-extra_specs`, { body: args }),
})

const dropSpec = defineStep<{ key: string }>('flavor.dropSpec', {
  call: ({ ctx, id, args }) => deleteIfThere(nova(ctx), path`/flavors/${id}/os-extra_specs/${args.key}`),
})

const settingSpecs = (name: string, specs: Record<string, string> = {}) =>
  isEmpty(specs) ? [] : [setSpecs(`Set the extra specs of ${name}`, { extra_specs: specs })]

export const flavorDriver = {
  ...flavors,
  complete,
  manage: {
    async create({ ctx, inputs, replaces }) {
      const { name, vcpus, ram, disk, swap, rxTxFactor, isPublic = false } = inputs
      if ((await named(ctx, name)).some((id) => id !== replaces?.id))
        throw invalid({ path: 'name', message: `There is already a flavor named ${name}.` })
      // Left out, the flavor would be public: the opposite of the provider's default.
      const fields = {
        name,
        vcpus,
        ram,
        disk,
        swap,
        rxtx_factor: rxTxFactor,
        'OS-FLV-EXT-DATA:ephemeral': inputs.ephemeral,
        'os-flavor-access:is_public': isPublic,
      }
      return {
        steps: [create(`Create flavor ${name}`, { fields }), ...settingSpecs(name, inputs.extraSpecs)],
      }
    },
    async update({ live: { name }, present, wanted: { extraSpecs = {} } }) {
      const dropped = Object.keys(present.extraSpecs ?? {}).filter((key) => !Object.hasOwn(extraSpecs, key))
      return {
        steps: [
          ...dropped.map((key) => dropSpec(`Remove the extra spec ${key} from ${name}`, { key })),
          ...settingSpecs(name, extraSpecs),
        ],
        warnings: ['Instances that already have this flavor keep their old extra specs.'],
      }
    },
    async remove({ ctx, live, find }) {
      const projects = live.inputs.isPublic ? [] : await readAccess(ctx, live.id)
      const names = await Promise.all(projects.map(async (id) => (await find(kinds.project, id))?.name ?? id))
      const forgets = projects.map((id) => ({ kind: kinds.flavorAccess.name, id: pairId(live.id, id) }))
      return {
        steps: [remove(`Delete flavor ${live.name}`, {}, { removes: true, forgets })],
        losses: [
          `The flavor ${live.name} and its id. Instances that have it keep running.`,
          ...(names.length > 0 ? [`The access to it of ${names.join(', ')}.`] : []),
        ],
      }
    },
    succeed: ({ live, wanted }) => ({ deleteFirst: wanted.name?.toLowerCase() === live.name.toLowerCase() }),
  },
} satisfies Driver<Flavor>
