/** What Cinder's volumes and snapshots have in common. */
import { path } from '@sextant/openstack'

import { cinder, type Context } from '../context.ts'
import { type Driver, listAll, type Live } from '../driver.ts'
import { ProblemError } from '../problem.ts'
import { defineStep, type StepDraft } from '../step.ts'
import { defineCreate } from './common-steps.ts'
import { deleteIfThere } from './wire.ts'

export const isAtRest = ({ status }: Live): boolean => status === 'available' || status === 'in-use'

const isFailed = ({ status }: Live) => status?.startsWith('error') === true

/** Cinder lets go of a detached volume a moment after Nova has. */
const LINGER_MS = 30_000

/** The steps of one collection. `noun` is Cinder's word, and the kind's name. */
export function cinderSteps<L extends Live>(
  noun: 'volume' | 'snapshot',
  driver: Pick<Driver, 'list'> & { find(ctx: Context, id: string): Promise<L | undefined> },
) {
  const under = `/${noun}s`
  async function read(ctx: Context, id: string): Promise<L> {
    const live = await driver.find(ctx, id)
    if (!live) throw new ProblemError('notFound', `The ${noun} has been deleted.`)
    if (isFailed(live))
      throw new ProblemError('cloudError', `Cinder reports that the ${noun} is in the state ${live.status}.`)
    return live
  }

  const create = defineCreate<{ name?: string } & Record<string, unknown>>(
    `${noun}.create`,
    {
      service: cinder,
      path: under,
      key: noun,
      lookalikes: async (ctx, { name = '' }) =>
        (await listAll(driver, ctx)).filter((each) => each.name === name).map(({ id }) => id),
    },
    { done: async ({ ctx, id }) => isAtRest(await read(ctx, id)), timeoutMs: 2 * 60 * 60_000 },
  )

  const edit = defineStep<{ name?: string; description?: string }>(`${noun}.edit`, {
    call: ({ ctx, id, args }) => cinder(ctx).request('PUT', under + path`/${id}`, { body: { [noun]: args } }),
  })

  const remove = defineStep(`${noun}.delete`, {
    async ready({ ctx, id, waitedMs }) {
      const live = await driver.find(ctx, id)
      return !live || live.status === 'available' || isFailed(live) || waitedMs > LINGER_MS
    },
    call: ({ ctx, id }) => deleteIfThere(cinder(ctx), under + path`/${id}`),
    look: async ({ ctx, id }) =>
      ((await driver.find(ctx, id))?.status ?? 'deleting') === 'deleting' ? 'arrived' : 'absent',
    async done({ ctx, id }) {
      const live = await driver.find(ctx, id)
      if (live && live.status !== 'deleting')
        throw new ProblemError(
          'cloudError',
          `Cinder could not delete the ${noun}, whose state is now ${live.status}.`,
        )
      return !live
    },
  })

  function relabel({
    live,
    wanted,
    changed,
  }: {
    live: Live
    wanted: { name?: string; description?: string }
    changed: Set<string>
  }): StepDraft[] {
    const settles = (['name', 'description'] as const).filter((name) => changed.has(name))
    const fields = Object.fromEntries(settles.map((name) => [name, wanted[name] ?? '']))
    return settles.length > 0 ? [edit(`Update ${noun} ${live.name}`.trim(), fields, { settles })] : []
  }

  return { read, create, relabel, remove }
}
