import { z } from 'zod'

import { type Context, heat } from '../../context.ts'
import type { Live } from '../../driver.ts'
import { ProblemError } from '../../problem.ts'
import { defineStep, newSince, type StepRun, type StepType } from '../../step.ts'
import { deleteIfThere } from '../wire.ts'
import { findStack, listStacks, pathOf, requireStack } from './read.ts'
import { isFailure, lastEventId, readFailure, readResources } from './resources.ts'

const pollMs = 5000

const isWorking = ({ status }: Live) =>
  status === 'INIT_COMPLETE' || status?.endsWith('_IN_PROGRESS') === true

/** False while Heat is at work. A failure, and so a rollback, is thrown with its innermost cause. */
async function hasEnded(ctx: Context, stack: Live): Promise<boolean> {
  if (isWorking(stack)) return false
  if (!isFailure(stack.status)) return true
  const cause = await readFailure(ctx, stack, await readResources(ctx, stack))
  const outcome = stack.status === 'ROLLBACK_COMPLETE' ? 'was rolled back' : 'failed'
  const detail = cause
    ? ` at ${cause.path.join(' / ')}: ${cause.reason}`
    : `: ${stack.statusReason ?? 'Heat gives no reason.'}`
  throw new ProblemError('cloudError', `The stack ${stack.name} ${outcome}${detail}`)
}

const named = async (ctx: Context, name: string) =>
  (await listStacks(ctx)).filter((stack) => stack.name === name).map(({ id }) => id)

export const create = defineStep<{ stack_name: string } & Record<string, unknown>, string[]>('stack.create', {
  mark: ({ ctx, args }) => named(ctx, args.stack_name),
  async call({ ctx, args }) {
    const call = { body: args, schema: z.object({ stack: z.object({ id: z.string() }) }) }
    const { data, requestId } = await heat(ctx).request('POST', '/stacks', call)
    return { requestId, id: data.stack.id }
  },
  look: async ({ ctx, args, mark }) => newSince(mark, await named(ctx, args.stack_name)),
  done: async ({ ctx, id }) => hasEnded(ctx, await requireStack(ctx, id)),
  pollMs,
})

interface OnStack {
  name: string
}

/** The checks of a call that sets Heat to work on an existing stack. `gone`: what it means if there is none. */
function checks<Args extends OnStack>(gone: () => boolean): Omit<StepType<Args, string | null>, 'call'> {
  const hasBegun = async ({ ctx, id, args, mark }: StepRun<Args, string | null>) =>
    (await lastEventId(ctx, { id, name: args.name })) !== mark
  return {
    mark: async ({ ctx, id }) => {
      const stack = await findStack(ctx, id)
      return stack ? lastEventId(ctx, stack) : null
    },
    look: async (run) =>
      !(await findStack(run.ctx, run.id)) || (await hasBegun(run)) ? 'arrived' : 'absent',
    async done(run) {
      const before = await findStack(run.ctx, run.id)
      if (!before) return gone()
      if (isWorking(before)) return false
      if (!(await hasBegun(run))) {
        if (run.overdue) throw new ProblemError('cloudError', 'Heat accepted the request but did not begin.')
        return false
      }
      // The first read may be from before the work began.
      const stack = await findStack(run.ctx, run.id)
      return stack ? hasEnded(run.ctx, stack) : gone()
    },
    pollMs,
  }
}

function deleted(): never {
  throw new ProblemError('notFound', 'The stack has been deleted.')
}

const isAtRest = async ({ ctx, id }: StepRun<unknown>) => !isWorking(await requireStack(ctx, id))

export const update = defineStep<OnStack & { method: 'PUT' | 'PATCH'; body: object }, string | null>(
  'stack.update',
  {
    ...checks(deleted),
    ready: isAtRest,
    call: ({ ctx, id, args: { name, method, body } }) =>
      heat(ctx).request(method, pathOf({ name, id }), { body }),
  },
)

export const act = defineStep<OnStack & { action: string }, string | null>('stack.action', {
  ...checks(deleted),
  call: ({ ctx, id, args: { name, action } }) =>
    heat(ctx).request('POST', `${pathOf({ name, id })}/actions`, { body: { [action]: null } }),
})

const deletion = checks<OnStack>(() => true)

export const destroy = defineStep<OnStack, string | null>('stack.delete', {
  ...deletion,
  call: ({ ctx, id, args: { name } }) => deleteIfThere(heat(ctx), pathOf({ name, id })),
  // A stack that was at work when the call came may end that work, well or badly, before it goes.
  async done(run) {
    const stack = await findStack(run.ctx, run.id)
    if (stack?.status === 'DELETE_FAILED') return (await deletion.done?.(run)) ?? false
    return !stack
  },
})
