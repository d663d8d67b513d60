/** What made a resource, where that was Heat or Magnum. */
import { kinds, type Resource } from '@sextant/resources'

import { mapInBatches } from '../../batches.ts'
import type { Context } from '../../context.ts'
import { listAll, type Live } from '../../driver.ts'
import { clusters } from '../magnum/cluster-read.ts'
import { listGroups } from '../magnum/group-read.ts'
import { orGap } from '../wire.ts'
import { listStacks } from './read.ts'
import { readResources } from './resources.ts'

type Owner = NonNullable<Resource['managedBy']>

/** Magnum's Heat driver makes a stack for a cluster, and one for each further node group. */
export async function withClusters<L extends Live>(ctx: Context, stacks: L[]): Promise<L[]> {
  if (stacks.length === 0 || !ctx.connection.has('containerInfra')) return stacks
  const owners = new Map<string | null, Owner>()
  await orGap([], [], async () => {
    const all = await listAll(clusters, ctx)
    const built = all.filter(
      ({ outputs }) => stacks.length === 1 || stacks.some(({ id }) => id === outputs.stackId),
    )
    await mapInBatches(built, async ({ id, name, outputs }) => {
      const owner = { kind: kinds.cluster.name, id, name }
      owners.set(outputs.stackId, owner)
      for (const group of await listGroups(ctx, id)) owners.set(group.stack_id, owner)
    })
  })
  return stacks.map((stack) => ({ ...stack, managedBy: stack.managedBy ?? owners.get(stack.id) }))
}

/** The stack of everything that a stack has made, keyed `kind:id`. Empty if Heat is down, or outlasts the patience. */
export async function readMakers(ctx: Context, gaps: Resource['gaps'] = []): Promise<Map<string, Owner>> {
  if (!ctx.connection.has('orchestration')) return new Map()
  const deadline = Date.now() + (ctx.patienceMs ?? Infinity)
  const madeBy = async ({ id, name }: Live) => {
    const resources =
      Date.now() < deadline ? await orGap(gaps, [], () => readResources(ctx, { id, name })) : undefined
    const owner = { kind: kinds.stack.name, id, name }
    return (resources ?? []).flatMap(({ link }) =>
      link ? [[`${link.kind}:${link.id}`, owner] as const] : [],
    )
  }
  const stacks = (await orGap(gaps, [], () => listStacks(ctx))) ?? []
  return new Map((await mapInBatches(stacks, madeBy)).flat())
}
