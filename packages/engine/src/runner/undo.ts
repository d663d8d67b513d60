import { hasCode } from '@sextant/openstack'

import { type Context, keyOf } from '../context.ts'
import { driverOf } from '../drivers/registry.ts'
import { problemOf, ProblemError, toProblem } from '../problem.ts'
import { stepType } from '../step.ts'
import type { PlannedChange } from '../store.ts'
import { Abandoned, Paused } from './interruptions.ts'
import type { Journal } from './journal.ts'

/** Removes what a stopped change made, if that is worthless unfinished. Gives the error that the change ends with. */
export async function undoUnfinished(
  ctx: Context,
  journal: Journal,
  change: PlannedChange,
  error: unknown,
): Promise<unknown> {
  if (error instanceof Abandoned || error instanceof Paused || hasCode(error, 'unauthorized')) return error
  const { work, progress } = journal.operation
  const own = work.steps.filter(({ key }) => key === change.key)
  const maker = own.find(({ id, type }) => progress.steps[id]?.phase === 'sent' && stepType(type).undo)
  const id = journal.resultOf(change.key)
  // Once a replacement has begun on the old resource, the new one may be all that is left.
  if (!maker || !id || own.some((step) => step.on && progress.steps[step.id])) return error

  const { kind } = driverOf(change.kind)
  try {
    await stepType(maker.type).undo?.(ctx, id)
    const note = problemOf('cancelled', `The unfinished ${kind.label} was deleted again.`)
    await journal.write(
      (now) => {
        now.steps[maker.id] = {
          ...now.steps[maker.id],
          status: 'skipped',
          phase: undefined,
          undone: true,
          error: note,
        }
        now.results = now.results.filter(({ key }) => key !== change.key)
        if (change.id) now.results.push({ key: change.key, kind: change.kind, id: change.id })
      },
      change,
      { untrack: [keyOf(ctx, kind, id)] },
    )
    return error
  } catch (failure) {
    if (failure instanceof Abandoned || hasCode(failure, 'unauthorized')) return failure
    const { detail, requestId } = toProblem(failure)
    const cause = error instanceof ProblemError ? `${error.message} ` : ''
    return new ProblemError(
      'cloudError',
      `${cause}The unfinished ${kind.label} ${change.name} is left for you to delete, since Sextant could not: ${detail}`,
      { requestId },
    )
  }
}
