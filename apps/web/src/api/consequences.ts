/** What an operation means for the reads that a page holds. */
import { allKinds, type Change, findKind, type Kind, type Operation } from '@sextant/resources'

const removes = ({ effect }: Change) => effect === 'delete' || effect === 'replace'

export function isRemoving({ status, changes }: Operation, kind: string, id: string): boolean {
  return (
    (status === 'queued' || status === 'running') &&
    changes.some((change) => removes(change) && change.kind === kind && change.id === id)
  )
}

/** The changes whose resource is gone. A replacement may have the id of what it replaced. */
export function removedBy({ changes, steps, results }: Operation): Change[] {
  return changes.filter(
    (change) =>
      removes(change) &&
      steps.every(({ key, status }) => key !== change.key || status === 'succeeded') &&
      (change.effect === 'delete' || results.some(({ key, id }) => key === change.key && id !== change.id)),
  )
}

/** The kinds that the page of one resource of this kind lists. */
export function kindsListedBy(kind?: Kind): string[] {
  const related = (kind?.related ?? []).map((each) => each.kind)
  return kind?.dashboard === 'cluster' ? [...related, 'nodeGroup'] : related
}

/** The kinds that it changes, those that their pages list, and those whose pages list them. */
export function kindsAffectedBy({ changes }: Operation): Set<string> {
  return new Set(
    [...new Set(changes.map((change) => change.kind))].flatMap((name) => [
      name,
      ...kindsListedBy(findKind(name)),
      ...allKinds.filter((kind) => kindsListedBy(kind).includes(name)).map((kind) => kind.name),
    ]),
  )
}
