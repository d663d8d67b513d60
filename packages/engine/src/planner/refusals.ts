/** What makes a plan unacceptable, although each of its changes can be worked out. */
import { twinOf } from '@sextant/resources'

import { keyOf } from '../context.ts'
import { driverOf } from '../drivers/registry.ts'
import { invalid, ProblemError } from '../problem.ts'
import { pick } from '../tracking.ts'
import { usesIn } from './references.ts'
import type { Outcome, Planned, Workspace } from './workspace.ts'

/** What a step does away with is harmed, whether or not its driver says so. */
export function touchesOf({ touches = [], steps }: Outcome): NonNullable<Outcome['touches']> {
  return [
    ...touches,
    ...steps.flatMap(({ forgets = [] }) => forgets.map((each) => ({ ...each, harms: true }))),
  ]
}

/** An id is no good once the plan has deleted or replaced its resource. */
export function refuseDoomedIds(planned: Planned[]): void {
  const doomed = new Map(
    planned
      .filter(({ outcome }) => ['delete', 'replace'].includes(outcome.effect))
      .map((each) => [`${each.request.driver.kind.name}:${each.request.id}`, each]),
  )
  const errors = planned.flatMap(({ request, outcome: { fields, mentions } }) => {
    const asked = pick(mentions.at(-1) ?? {}, (name) =>
      fields.some(({ path }) => path === name || twinOf(request.driver.kind.inputFields, path) === name),
    )
    return usesIn(request.driver.kind.inputFields, asked).flatMap(({ kind, value, path }) => {
      const other = typeof value === 'string' ? doomed.get(`${kind.name}:${value}`) : undefined
      if (!other || other.request === request) return []
      const advice =
        other.outcome.effect === 'replace'
          ? `replaces ${other.outcome.name}. Refer to the new one with {"$ref":"${other.request.key}"}`
          : `deletes ${other.outcome.name}`
      return [{ path: `${request.path}.inputs.${path}`, message: `This plan ${advice}.` }]
    })
  })
  if (errors.length > 0) throw invalid(...errors)
}

export async function refuseIfProtected(
  { ctx, records }: Workspace,
  { request, outcome }: Planned,
): Promise<void> {
  const harmsItself =
    request.action === 'forget' ||
    request.action === 'delete' ||
    outcome.effect === 'replace' ||
    (outcome.losses?.length ?? 0) > 0
  if (harmsItself && outcome.record?.protected)
    throw new ProblemError(
      'protected',
      `${outcome.name || request.id} is protected. Turn its protection off first.`,
    )
  for (const { kind: name, id } of touchesOf(outcome).filter((each) => each.harms)) {
    const { kind } = driverOf(name)
    const other = await records.get(keyOf(ctx, kind, id))
    if (other?.protected)
      throw new ProblemError(
        'protected',
        `This would also harm the ${kind.label} ${other.tracked.name || id}, which is protected. Turn its protection off first.`,
      )
  }
}
