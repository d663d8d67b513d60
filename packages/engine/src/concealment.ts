/** An operation on hosts, or on other projects' servers, is for administrators' eyes. */
import { findKind } from '@sextant/resources'

import { type Context, isAdmin } from './context.ts'
import type { ResourceRef, StoredOperation } from './store.ts'

export function isConcealed({ work }: StoredOperation): boolean {
  return work.changes.some(({ kind }) => findKind(kind)?.concealed)
}

export const isHiddenFrom = (ctx: Context, operation: StoredOperation): boolean =>
  !isAdmin(ctx) && isConcealed(operation)

export const MAINTENANCE = 'An administrator is doing maintenance on it.'

/** The part of it that concerns one resource, for the history that the resource's owners read. */
export function excerptFor(operation: StoredOperation, { kind, id }: ResourceRef): StoredOperation {
  const { work, progress } = operation
  const changes = work.changes.filter(({ touches }) =>
    touches.some((ref) => ref.kind === kind && ref.id === id),
  )
  const isOwn = ({ key }: { key: string }) => changes.some((change) => change.key === key)
  const steps = work.steps.filter(isOwn)
  const failure = steps.map((step) => progress.steps[step.id]?.error).find(Boolean)
  const isDone = changes.every(({ key }) => progress.done.includes(key))
  const unfinished = progress.status === 'failed' && !failure ? 'cancelled' : progress.status
  return {
    ...operation,
    work: { title: steps[0]?.label ?? '', steps, changes: changes.map((change) => ({ ...change, kind })) },
    progress: {
      ...progress,
      status: isDone ? 'succeeded' : unfinished,
      results: progress.results.filter(isOwn).map((result) => ({ ...result, kind })),
      pause: null,
      error: failure ? { ...failure, remaining: [] } : null,
    },
  }
}
