/** Tracked state: how it changes, and how it joins what the cloud tells. */
import { applyPatch, type Inputs, type Kind, type Known, twinOf } from '@sextant/resources'

import type { Context } from './context.ts'
import { type Driver, findLive, type Live } from './driver.ts'
import { ProblemError } from './problem.ts'
import type { Tracked, TrackPatch } from './store.ts'

export function blankTracked(name: string): Tracked {
  return { name, inputs: {}, resolved: {}, authors: {}, madeHere: false, memo: {} }
}

export function pick(values: Inputs, keep: (name: string) => boolean): Inputs {
  return Object.fromEntries(Object.entries(values).filter(([name]) => keep(name)))
}

/** `only`: just these inputs, each with the other half of its pair. */
export function withPatch(
  kind: Kind,
  tracked: Tracked,
  patch: TrackPatch,
  userId: string,
  only?: string[],
): Tracked {
  const counts = (name: string) =>
    !only || only.includes(name) || only.includes(twinOf(kind.inputFields, name) ?? name)
  const inputs = applyPatch(kind, tracked.inputs, pick(patch.inputs, counts))
  const authorOf = (name: string) =>
    patch.authors?.[name] ??
    (name in patch.inputs && counts(name) ? userId : (tracked.authors[name] ?? userId))
  return {
    ...tracked,
    ...(patch.listings && { listings: patch.listings }),
    name: typeof inputs.name === 'string' ? inputs.name : tracked.name,
    inputs,
    resolved: applyPatch(kind, tracked.resolved, pick(patch.resolved, counts)),
    authors: Object.fromEntries(Object.keys(inputs).map((name) => [name, authorOf(name)])),
  }
}

export function knownOf(ctx: Context, live: Live, tracked?: Tracked): Known {
  return {
    live: { ...live.inputs, region: ctx.scope.region },
    tracked: tracked?.resolved,
    madeHere: tracked?.madeHere,
  }
}

/** Reads all that the cloud can tell of a resource. */
export async function readWhole(
  driver: Driver,
  ctx: Context,
  id: string,
  tracked?: Tracked,
): Promise<Live | undefined> {
  const live = await findLive(driver, ctx, id)
  const whole = live && ((await driver.complete?.(ctx, live)) ?? live)
  return whole && (driver.narrow?.(whole, tracked) ?? whole)
}

export function missing(kind: Kind, id: string): ProblemError {
  return new ProblemError('notFound', `There is no ${kind.label} ${id} here.`)
}

/** A driver sees no resets, so those stay as they are. */
export function normalized(driver: Driver, resolved: Inputs, id?: string): Inputs {
  return {
    ...resolved,
    ...driver.normalize?.(
      pick(resolved, (name) => resolved[name] !== null),
      id,
    ),
  }
}

/** A patch that also stops tracking these inputs. */
export function withResets(patch: TrackPatch, names: string[] = []): TrackPatch {
  const resets = Object.fromEntries(names.map((name) => [name, null]))
  return { ...patch, inputs: { ...patch.inputs, ...resets }, resolved: { ...patch.resolved, ...resets } }
}

/** A scope changes only its own project's resources, even for an administrator. */
export function requireOwn(kind: Kind, { name, foreign }: Live): void {
  if (foreign) throw new ProblemError('forbidden', `The ${kind.label} ${name} belongs to another project.`)
}
