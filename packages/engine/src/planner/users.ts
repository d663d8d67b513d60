/** Refuses to delete what is still in use, and says by what. */
import { findKind } from '@sextant/resources'

import type { User } from '../driver.ts'
import { nameSome } from '../name-some.ts'
import { ProblemError } from '../problem.ts'
import { usesIn } from './references.ts'
import type { Planned } from './workspace.ts'

/** An instance never names its subnet, so an edit that drops any reference is trusted to let go of one. */
function letsGo({ request, outcome: { mentions } }: Planned, id: string): boolean {
  const [before = [], after = []] = [mentions[0], mentions.at(-1)].map((inputs) =>
    usesIn(request.driver.kind.inputFields, inputs ?? {}).map(({ value }) => value),
  )
  return !after.includes(id) && before.some((value) => !after.includes(value))
}

function wordsFor(user: User): string {
  return 'what' in user ? user.what : `the ${findKind(user.kind)?.label} ${user.name || user.id}`
}

/** Gives the keys of the changes that free it. */
export function requireUnused(planned: Planned[], { request, outcome }: Planned): string[] {
  const frees = (user: User) => (other: Planned) =>
    !('what' in user) &&
    [user, user.within].some(
      (each) => each?.kind === other.request.driver.kind.name && each.id === other.request.id,
    ) &&
    // A replacement deletes the old resource before the changes that wait for the new one can run.
    (other.outcome.effect === 'delete' || (outcome.effect === 'delete' && letsGo(other, request.id)))
  const users = (outcome.users ?? []).map((user) => ({ user, freedBy: planned.find(frees(user)) }))
  const names = [
    ...new Set(users.filter(({ freedBy }) => !freedBy).map(({ user }) => wordsFor(user))),
  ].toSorted()
  if (names.length === 0) return users.flatMap(({ freedBy }) => freedBy?.request.key ?? [])

  const fate = outcome.effect === 'delete' ? 'deleted' : 'replaced'
  const detail = `The ${request.driver.kind.label} ${outcome.name || request.id} cannot be ${fate} while it is used by ${nameSome(names)}.`
  throw Object.assign(new ProblemError('inUse', detail), { change: request.key })
}
