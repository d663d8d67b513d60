import { type Inputs, isEmpty, isFinished } from '@sextant/resources'

import { type Context, keyOf } from '../context.ts'
import { defer, fill } from '../deferred.ts'
import { findLive, toRow } from '../driver.ts'
import { driverOf } from '../drivers/registry.ts'
import { ProblemError } from '../problem.ts'
import type {
  Deferred,
  PlannedChange,
  PlannedStep,
  Progress,
  RecordStore,
  ResourceRef,
  Store,
  StoredOperation,
  TrackPatch,
  Writes,
} from '../store.ts'
import { blankTracked, pick, withPatch } from '../tracking.ts'
import { Abandoned } from './interruptions.ts'

export interface JournalOptions {
  store: Store
  holder: string
  /** Called after each write, with the change that it was about. */
  onSaved(operation: StoredOperation, change?: PlannedChange): void
}

/** History is kept for good, and has no use for the calls' arguments, which may hold passwords. */
function withoutSecrets({ progress: _progress, work, ...rest }: StoredOperation): Writes['spent'] {
  const changes = work.changes.map((change) => ({ ...change, track: undefined, late: undefined }))
  return {
    ...rest,
    work: { ...work, changes, steps: work.steps.map((step) => ({ ...step, args: defer({}) })) },
  }
}

/** An operation's progress and its consequences for tracked state, stored together or not at all. */
export class Journal {
  readonly operation: StoredOperation
  readonly #options: JournalOptions
  #last: Promise<unknown> = Promise.resolve()

  constructor(operation: StoredOperation, options: JournalOptions) {
    this.operation = operation
    this.#options = options
  }

  get records(): RecordStore {
    return this.#options.store.records
  }

  /**
   * Edits the progress and stores it. Changes run side by side, so edits queue up here: were one made
   * early, another change's write could store it without the writes that belong to it.
   */
  write(edit: (progress: Progress) => void, change?: PlannedChange, writes?: Writes): Promise<void> {
    const { store, holder } = this.#options
    const next = this.#last.then(async () => {
      const { id, progress } = this.operation
      edit(progress)
      const ending = isFinished(progress.status) ? { spent: withoutSecrets(this.operation) } : undefined
      if (ending) progress.finishedAt ??= new Date().toISOString()
      const saved = await store.operations
        .save(id, holder, progress, { ...writes, ...ending })
        .catch((cause: unknown) => {
          throw new Abandoned('Progress could not be stored.', { cause })
        })
      if (!saved) throw new Abandoned('The lease was lost.')
      this.#options.onSaved(this.operation, change)
    })
    // After one failed write, the progress in memory is ahead of the store's, so every later one fails too.
    this.#last = next
    return next
  }

  /** Puts a change that was planned again, and its steps, in the place of the first draft. */
  async revise(change: PlannedChange, steps: PlannedStep[]): Promise<void> {
    const { progress: _progress, ...fixed } = this.operation
    const { work } = fixed
    const edit = () => {
      work.changes = work.changes.map((each) => (each.key === change.key ? change : each))
      const at = work.steps.findIndex(({ key }) => key === change.key)
      const others = work.steps.filter(({ key }) => key !== change.key)
      work.steps = others.toSpliced(at < 0 ? others.length : at, 0, ...steps)
    }
    await this.write(edit, undefined, { spent: fixed })
  }

  resultOf(key: string): string | undefined {
    return this.operation.progress.results.find((result) => result.key === key)?.id
  }

  fill<T>(ctx: Context, deferred: Deferred<T>): Promise<T> {
    return fill(deferred, async (key, output) => {
      const result = this.operation.progress.results.find((each) => each.key === key)
      if (result && output === 'id') return result.id
      const live = result && (await findLive(driverOf(result.kind), ctx, result.id))
      const value = live && toRow(live)[output]
      if (typeof value !== 'string')
        throw new ProblemError('conflict', `The change ${key} has no value for its output ${output}.`)
      return value
    })
  }

  async memoOf(ctx: Context, change: PlannedChange, id: string): Promise<Inputs> {
    return (await this.#record(ctx, change, id))?.tracked.memo ?? {}
  }

  async isTracked(ctx: Context, change: PlannedChange, id: string): Promise<boolean> {
    return (await this.#record(ctx, change, id))?.tracked.madeHere === true
  }

  /** What to store along with the id of a resource that has just been made. */
  async made(ctx: Context, change: PlannedChange, id: string): Promise<Writes> {
    const { kind } = driverOf(change.kind)
    const key = keyOf(ctx, kind, id)
    const patch: TrackPatch = change.track ? await this.fill(ctx, change.track) : { inputs: {}, resolved: {} }
    const tracked = withPatch(
      kind,
      { ...blankTracked(change.name), madeHere: true },
      patch,
      this.operation.author.id,
    )
    // A key pair that is made again has its old id, which must stay tracked: the store untracks first.
    const untrack = change.succeeds ? [keyOf(ctx, kind, change.succeeds)] : []
    return { made: key, untrack, track: { key, tracked, protected: patch.protect } }
  }

  /** What to store when a step is done or, with no step, when the whole change is. */
  async settled(
    ctx: Context,
    change: PlannedChange,
    id: string,
    step?: PlannedStep,
    memo?: Inputs,
  ): Promise<Writes> {
    const { kind } = driverOf(change.kind)
    const key = keyOf(ctx, kind, id)
    const untrack = (step?.forgets ?? []).map((each) => keyOf(ctx, driverOf(each.kind).kind, each.id))
    if (step ? step.removes : change.action === 'forget' || change.action === 'delete')
      return { untrack: [key, ...untrack] }
    const record = await this.#record(ctx, change, id)
    if (!change.track || step?.on || (step && !record && !step.settles && isEmpty(memo))) return { untrack }
    const tracked = { ...(record?.tracked ?? blankTracked(change.name)), ...(memo && { memo }) }
    const patch = await this.fill(ctx, change.track)
    return {
      untrack,
      track: {
        key,
        tracked: withPatch(kind, tracked, patch, this.operation.author.id, step && (step.settles ?? [])),
        protected: step ? undefined : patch.protect,
      },
    }
  }

  /** What to store when a resource that referred to the change's old one has moved to its new one. */
  async carried(
    ctx: Context,
    change: PlannedChange,
    carried: ResourceRef,
    id: string | undefined,
  ): Promise<Writes> {
    const record = await this.#record(ctx, carried, carried.id)
    if (!record || !id) return {}
    const { inputs, resolved } = record.tracked
    const moved = Object.keys(resolved).flatMap((name) =>
      resolved[name] === change.id ? [[name, this.resultOf(change.key)] as const] : [],
    )
    // What the cloud chose for the old resource, it has chosen afresh for the new one.
    const chosen = driverOf(carried.kind)
      .kind.inputFields.filter((each) => each.chosenBy)
      .map((each) => each.name)
    const update = (values: Inputs) => ({
      ...pick(values, (name) => !chosen.includes(name)),
      ...Object.fromEntries(moved),
    })
    const tracked = { ...record.tracked, inputs: update(inputs), resolved: update(resolved) }
    return {
      untrack: [record.key],
      track: { key: { ...record.key, id }, tracked, protected: record.protected },
    }
  }

  #record(ctx: Context, change: { kind: string }, id: string) {
    return this.records.get(keyOf(ctx, driverOf(change.kind).kind, id)).catch((cause: unknown) => {
      throw new Abandoned('Tracked state could not be read.', { cause })
    })
  }
}
