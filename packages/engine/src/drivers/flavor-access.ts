import { path } from '@sextant/openstack'
import { kinds } from '@sextant/resources'

import { mapInBatches } from '../batches.ts'
import { type Context, isAdmin, nova } from '../context.ts'
import { type Driver, listAll, type Live, touching } from '../driver.ts'
import { invalid } from '../problem.ts'
import { defineStep } from '../step.ts'
import { flavorDriver, readAccess } from './flavor.ts'
import { projectDriver } from './project.ts'
import { pairFromImportId, pairId, splitPair, unlessGone } from './wire.ts'

type FlavorAccess = typeof kinds.flavorAccess

interface Grant {
  flavorId: string
  tenantId: string
}

const isGranted = async (ctx: Context, { flavorId, tenantId }: Grant) =>
  (await readAccess(ctx, flavorId)).includes(tenantId)

async function grantsOf(ctx: Context, flavors: Live<typeof kinds.flavor>[]): Promise<Live<FlavorAccess>[]> {
  // Nova shows these lists to administrators alone.
  const closed = isAdmin(ctx) ? flavors.filter((flavor) => !flavor.inputs.isPublic) : []
  const projects = closed.length > 0 ? await listAll(projectDriver, ctx) : []
  const grants = await mapInBatches(closed, async (flavor) =>
    (await readAccess(ctx, flavor.id)).map((tenantId) => ({
      id: pairId(flavor.id, tenantId),
      importId: `${flavor.id}/${tenantId}`,
      name: `${flavor.name} for ${projects.find(({ id }) => id === tenantId)?.name ?? tenantId}`,
      status: null,
      inputs: { flavorId: flavor.id, tenantId },
      outputs: {},
    })),
  )
  return grants.flat()
}

const act = (ctx: Context, action: string, { flavorId, tenantId }: Grant) =>
  nova(ctx).request('POST', path`/flavors/${flavorId}/action`, { body: { [action]: { tenant: tenantId } } })

const grant = defineStep<Grant>('flavorAccess.create', {
  call: async ({ ctx, args }) => ({
    ...(await act(ctx, 'addTenantAccess', args)),
    id: pairId(args.flavorId, args.tenantId),
  }),
  look: async ({ ctx, args }) => ({
    made: (await isGranted(ctx, args)) ? [pairId(args.flavorId, args.tenantId)] : [],
  }),
})

const revoke = defineStep<Grant>('flavorAccess.delete', {
  call: ({ ctx, args }) => unlessGone(act(ctx, 'removeTenantAccess', args)),
})

export const flavorAccessDriver: Driver<FlavorAccess> = {
  kind: kinds.flavorAccess,
  async *list(ctx) {
    yield { items: await grantsOf(ctx, await listAll(flavorDriver, ctx)) }
  },
  async find(ctx, id) {
    const [flavorId] = splitPair(id) ?? []
    const flavor = flavorId && (await flavorDriver.find(ctx, flavorId))
    return flavor ? (await grantsOf(ctx, [flavor])).find((each) => each.id === id) : undefined
  },
  fromImportId: pairFromImportId,
  manage: {
    async create({ ctx, inputs: { flavorId, tenantId }, find }) {
      const [flavor, project] = await Promise.all([
        find(kinds.flavor, flavorId),
        find(kinds.project, tenantId),
      ])
      // Nova answers 409 to both of these.
      if (flavor?.inputs.isPublic)
        throw invalid({
          path: 'flavorId',
          message: `${flavor.name} is public, so every project can use it already.`,
        })
      if (flavor && project && (await isGranted(ctx, { flavorId: flavor.id, tenantId: project.id }))) {
        throw invalid({ path: 'tenantId', message: `${project.name} can use ${flavor.name} already.` })
      }
      const name = `${flavor?.name ?? 'the new flavor'} for ${project?.name ?? 'the project'}`
      return {
        name,
        steps: [grant(`Open ${name}`, { flavorId, tenantId })],
        touches: touching(kinds.flavor, flavorId),
      }
    },
    remove: async ({
      live: {
        name,
        inputs: { flavorId = '', tenantId = '' },
      },
    }) => ({
      steps: [revoke(`Close ${name}`, { flavorId, tenantId }, { removes: true })],
      losses: [`The use of ${name}. Instances that have the flavor keep running.`],
      touches: touching(kinds.flavor, flavorId),
    }),
  },
}
