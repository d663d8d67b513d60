import type { Inputs, Ref } from '@sextant/resources'

import type { Context } from './context.ts'
import type { PlannedStep } from './store.ts'

export interface StepRun<Args, Mark = unknown> {
  ctx: Context
  /** The resource to act on. Empty until a step has made it. */
  id: string
  args: Args
  mark: Mark
  /** OpenStack's id for the call, once it is known. */
  requestId?: string
  /** How long ago the step began. */
  waitedMs: number
  /** The call was made so long ago that it cannot still be waiting in a service's queue. */
  overdue: boolean
  /** The resource's memo. A step may add to it, and that is stored with its progress. */
  memo: Inputs
  /** Aborted by a cancellation, for a call that is too long to wait for. */
  signal?: AbortSignal
}

/** What a look at the cloud says about a call whose reply was lost. `made`: what it may have created. */
export type Sighting = 'arrived' | 'absent' | 'unknown' | { made: string[] }

/** One mutating call, and the read-only checks around it. */
export interface StepType<Args = unknown, Mark = unknown> {
  /** Polled until the resource can take the call. */
  ready?(run: StepRun<Args, undefined>): Promise<boolean>
  /** Notes what is there before the call, for `look` and `done` to compare with. */
  mark?(run: StepRun<Args, undefined>): Promise<Mark>
  /** Gives `id` if it made the change's resource. */
  call(run: StepRun<Args, Mark>): Promise<{ requestId?: string; id?: string }>
  /** Without it, `done` decides; without either, the call must be harmless to repeat. */
  look?(run: StepRun<Args, Mark>): Promise<Sighting>
  /** Polled after the call. Throws when the cloud has failed at it. */
  done?(run: StepRun<Args, Mark>): Promise<boolean>
  /** For a step that carries a resource: the id that it has now. */
  carriedTo?(run: StepRun<Args, Mark>): Promise<string | undefined>
  /** Deletes what the call made, if its change then fails or is cancelled. It must be harmless to repeat. */
  undo?(this: void, ctx: Context, id: string): Promise<unknown>
  /** Default: 30 minutes. */
  timeoutMs?: number
  /** The longest pause between two polls. Default: 3 s. */
  pollMs?: number
}

export interface StepDraft extends Omit<PlannedStep, 'id' | 'key' | 'args'> {
  args: unknown
}

/** At planning time, any text may still be another change's output. */
export type Planned<T> = T extends string ? T | Ref : T extends object ? { [K in keyof T]: Planned<T[K]> } : T

const stepTypes = new Map<string, StepType>()

/** Registers a step type under the name that stored operations know it by, and returns its planner. */
export function defineStep<Args = object, Mark = undefined>(
  type: string,
  implementation: StepType<Args, Mark>,
) {
  if (stepTypes.has(type)) throw new Error(`The step type ${type} is defined twice.`)
  stepTypes.set(type, implementation as StepType)
  return (
    label: string,
    args: Planned<Args>,
    more: Omit<StepDraft, 'type' | 'label' | 'args'> = {},
  ): StepDraft => ({
    type,
    label,
    args,
    ...more,
  })
}

export function stepType(type: string): StepType {
  const found = stepTypes.get(type)
  if (!found) throw new Error(`This release knows no step of type ${type}.`)
  return found
}

/** For a create: whatever has appeared since the mark was taken. */
export function newSince(mark: string[], now: string[]): Sighting {
  return { made: now.filter((id) => !mark.includes(id)) }
}
