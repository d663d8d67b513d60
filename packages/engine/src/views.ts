/** Stored plans and operations, as the API shows them. */
import { type Change, findKind, maskValue, type Operation, type Plan } from '@sextant/resources'

import type { PlannedChange, StoredOperation, StoredPlan } from './store.ts'

/** A stored change hides only what its author may not see. */
export function toChange(
  { after: _after, track: _track, touches: _touches, late: _late, last: _last, ...change }: PlannedChange,
  isAuthor: boolean,
): Change {
  const isPrivate = !isAuthor && findKind(change.kind)?.owner === 'user'
  const fields = (isPrivate ? [] : change.fields).map((each) => {
    const target = findKind(change.kind)?.inputFields.find(({ name }) => name === each.path)
    return target
      ? { ...each, from: maskValue(target, each.from, isAuthor), to: maskValue(target, each.to, isAuthor) }
      : each
  })
  return { ...change, fields, adopted: isPrivate ? undefined : change.adopted }
}

export function toPlan({ id, title, changes, steps, quota, warnings = [], expiresAt }: StoredPlan): Plan {
  return {
    id,
    title,
    changes: changes.map((change) => toChange(change, true)),
    steps: steps.map((step) => ({ id: step.id, key: step.key, label: step.label })),
    quota,
    warnings,
    expiresAt,
  }
}

export function toOperation(
  { id, author, createdAt, work, progress }: StoredOperation,
  viewerId: string,
): Operation {
  const { status, finishedAt, results, pause, error } = progress
  return {
    id,
    title: work.title,
    status,
    author,
    createdAt,
    finishedAt,
    changes: work.changes.map((change) => toChange(change, viewerId === author.id)),
    steps: work.steps.map((step) => {
      const {
        phase: _phase,
        mark: _mark,
        inDoubt: _inDoubt,
        undone: _undone,
        ...shown
      } = progress.steps[step.id] ?? { status: 'pending' as const }
      return { id: step.id, key: step.key, label: step.label, ...shown }
    }),
    results,
    pause,
    error,
  }
}
