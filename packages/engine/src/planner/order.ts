/** The order of a plan's changes, beyond what their `$ref`s say. */
import { isRef } from '@sextant/resources'

import type { PlannedChange } from '../store.ts'
import { usesIn } from './references.ts'
import { waitsFor } from './requests.ts'
import type { Planned } from './workspace.ts'

type Changes = Map<string, PlannedChange>

/** Unless that would have the two wait for each other. */
function runAfter(changes: Changes, change: PlannedChange, first: string): void {
  if (change.key === first || change.after.includes(first)) return
  if (!waitsFor(first, change.key, (key) => changes.get(key)?.after ?? [])) change.after.push(first)
}

export function orderAfter(changes: Changes, key: string, earlier: string[]): void {
  const change = changes.get(key)
  if (change) for (const first of earlier) runAfter(changes, change, first)
}

/** The resources of a kind that a change refers to: by id, or by the key of the change that makes them. */
function targetsOf({ request, outcome }: Planned, kind: string): unknown[] {
  return [outcome.live?.inputs ?? {}, ...outcome.mentions]
    .flatMap((inputs) =>
      usesIn(
        request.driver.kind.inputFields.filter((each) => !each.nameOf),
        inputs,
      ),
    )
    .filter((use) => use.kind.name === kind)
    .map(({ value }) => (isRef(value) ? `$${value.$ref}` : value))
}

/** What the declarations' `waitsFor` say. */
export function orderByKind(planned: Planned[], changes: Changes): void {
  const busy = planned.filter(({ outcome }) => outcome.steps.length > 0 || outcome.late)
  for (const later of busy) {
    for (const { kind, sharing } of later.request.driver.kind.waitsFor ?? []) {
      // One that names none leaves the choice to the cloud, which may take any.
      const own = sharing ? targetsOf(later, sharing) : []
      const shares = (other: Planned) =>
        own.length === 0 || targetsOf(other, sharing ?? '').some((each) => own.includes(each))
      for (const first of busy.filter((each) => each.request.driver.kind.name === kind && shares(each))) {
        const [goes, otherGoes] = [later, first].map(({ outcome }) => outcome.effect === 'delete')
        if (goes && otherGoes) orderAfter(changes, first.request.key, [later.request.key])
        else if (!goes && !otherGoes) orderAfter(changes, later.request.key, [first.request.key])
      }
    }
  }
}

/** A resource is deleted only after the changes to whatever still uses it. */
export function orderDeletions(planned: Planned[], changes: Changes): void {
  const deletions = new Map(
    [...changes.values()]
      .filter(({ effect }) => effect === 'delete')
      .map((change) => [`${change.kind}:${change.id}`, change]),
  )
  for (const { request, outcome } of planned) {
    for (const { kind, value } of usesIn(request.driver.kind.inputFields, outcome.live?.inputs ?? {})) {
      const deletion = deletions.get(`${kind.name}:${String(value)}`)
      if (deletion) runAfter(changes, deletion, request.key)
    }
  }
}

/** Changes that alter the same resource run one after another, as a busy instance refuses a second call. */
export function takeTurns(changes: Changes): void {
  const last = new Map<string, string>()
  for (const change of inOrder(changes)) {
    for (const { kind, id } of [change, ...change.touches].filter((each) => each.id)) {
      const before = last.get(`${kind}:${id}`)
      if (before) runAfter(changes, change, before)
      last.set(`${kind}:${id}`, change.key)
    }
  }
}

export function inOrder(changes: Changes): PlannedChange[] {
  const ordered = new Set<PlannedChange>()
  const visit = (change: PlannedChange | undefined): void => {
    if (!change || ordered.has(change)) return
    for (const key of change.after) visit(changes.get(key))
    ordered.add(change)
  }
  for (const change of changes.values()) visit(change)
  return [...ordered]
}
