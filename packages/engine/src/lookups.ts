/** The Pulumi provider's functions: each finds exactly one thing. */
import { fieldErrors, type Inputs, type Kind, kinds, lookups } from '@sextant/resources'
import type { z } from 'zod'

import type { Context } from './context.ts'
import { listAll, type Live, toRow } from './driver.ts'
import { availabilityZoneDriver } from './drivers/availability-zone.ts'
import { flavorDriver } from './drivers/flavor.ts'
import { readGroups } from './drivers/magnum/group-read.ts'
import { withIds } from './drivers/magnum/names.ts'
import { driverOf } from './drivers/registry.ts'
import { Finder } from './planner/finder.ts'
import { invalid, ProblemError } from './problem.ts'

type Lookups = typeof lookups

function sole<T extends Live>(kind: Kind, matches: T[]): T {
  const [first] = matches
  if (!first) throw new ProblemError('notFound', `No ${kind.label} matches.`)
  if (matches.length === 1) return first
  throw new ProblemError(
    'conflict',
    `${matches.length} ${kind.plural} match: ${matches.map(({ name, id }) => `${name} (${id})`).join(', ')}.`,
  )
}

const byName =
  (kindName: string) =>
  async (ctx: Context, { name }: { name: string }) => {
    const driver = driverOf(kindName)
    const live = sole(driver.kind, await new Finder(ctx).match(driver.kind, name, 'name'))
    return toRow((await driver.complete?.(ctx, live)) ?? live)
  }

const implementations: {
  [Name in keyof Lookups]: (ctx: Context, args: z.output<Lookups[Name]>) => Promise<Inputs>
} = {
  async getAvailabilityZones(ctx, { state = 'available' }) {
    const zones = (await listAll(availabilityZoneDriver, ctx)).filter(
      (zone) => zone.outputs.available === (state === 'available'),
    )
    const names = zones.map((zone) => zone.name).toSorted()
    return { id: names.join(','), names, state }
  },
  async getFlavor(ctx, { flavorId, name, minRam = 0, minDisk = 0, region: _region, ...exact }) {
    const matches = (await listAll(flavorDriver, ctx)).filter(
      (flavor) =>
        (flavorId ?? flavor.id) === flavor.id &&
        (name ?? flavor.name).toLowerCase() === flavor.name.toLowerCase() &&
        (flavor.inputs.ram ?? 0) >= minRam &&
        (flavor.inputs.disk ?? 0) >= minDisk &&
        Object.entries(exact).every(([field, value]) => toRow(flavor)[field] === value),
    )
    const flavor = sole(flavorDriver.kind, matches)
    return { ...toRow(await flavorDriver.complete(ctx, flavor)), flavorId: flavor.id }
  },
  getKeypair: byName('keypair'),
  getCluster: byName('cluster'),
  getClusterTemplate: byName('clusterTemplate'),
  async getNodeGroup(ctx, { clusterId, name }) {
    const cluster = sole(kinds.cluster, await new Finder(ctx).match(kinds.cluster, clusterId, 'id'))
    const groups = await readGroups(ctx, cluster.id)
    const matches = groups.filter(
      (each) => each.id === name || each.name.toLowerCase() === name.toLowerCase(),
    )
    const { flavorId, imageId, ...rest } = toRow(
      await withIds(ctx, kinds.nodeGroup, sole(kinds.nodeGroup, matches)),
    )
    return { ...rest, flavor: flavorId, image: imageId }
  },
}

export async function lookUp(ctx: Context, name: string, raw: Inputs): Promise<Inputs> {
  if (!Object.hasOwn(lookups, name)) {
    throw new ProblemError(
      'notFound',
      `There is no lookup named ${name}. The lookups are ${Object.keys(lookups).join(', ')}.`,
    )
  }
  const args = lookups[name as keyof Lookups].safeParse(raw)
  if (!args.success) throw invalid(...fieldErrors(args.error))
  const { region } = ctx.scope
  if ((args.data.region ?? region).toLowerCase() !== region.toLowerCase())
    throw invalid({ path: 'region', message: `This lookup is in the region ${region}.` })
  return { ...(await implementations[name as keyof Lookups](ctx, args.data as never)), region }
}
