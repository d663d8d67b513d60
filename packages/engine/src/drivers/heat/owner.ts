/** What made a resource, where that was Heat or Magnum. */
import type { Token } from '@sextant/openstack'
import { kinds, type Resource, type StackResource } from '@sextant/resources'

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

/** A login's token is replaced twice a minute, and what was read with it goes with it. */
const remembered = new WeakMap<Token, Map<string, StackResource[]>>()

/** A page that is watched asks every few seconds, and a stack at rest has the same resources each time. */
async function resourcesOf(ctx: Context, stack: Live): Promise<StackResource[]> {
  if (!ctx.patienceMs || stack.status?.endsWith('_IN_PROGRESS')) return readResources(ctx, stack)
  const known = remembered.get(ctx.connection.token) ?? new Map<string, StackResource[]>()
  const key = JSON.stringify([stack.id, stack.status, stack.outputs])
  const resources = known.get(key) ?? (await readResources(ctx, stack))
  remembered.set(ctx.connection.token, known.set(key, resources))
  return resources
}

/** The stack of everything that a stack has made, keyed `kind:id`. Empty if Heat is down, or outlasts the patience. */
export async function readMakers(ctx: Context, gaps: Resource['gaps'] = []): Promise<Map<string, Owner>> {
  if (!ctx.connection.has('orchestration')) return new Map()
  const deadline = Date.now() + (ctx.patienceMs ?? Infinity)
  const madeBy = async (stack: Live) => {
    const { id, name } = stack
    const resources = Date.now() < deadline ? await orGap(gaps, [], () => resourcesOf(ctx, stack)) : undefined
    const owner = { kind: kinds.stack.name, id, name }
    return (resources ?? []).flatMap(({ link }) =>
      link ? [[`${link.kind}:${link.id}`, owner] as const] : [],
    )
  }
  const stacks = (await orGap(gaps, [], () => listStacks(ctx))) ?? []
  return new Map((await mapInBatches(stacks, madeBy)).flat())
}
