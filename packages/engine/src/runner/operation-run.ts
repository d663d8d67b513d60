import { setTimeout as delay } from 'node:timers/promises'

import { hasCode } from '@sextant/openstack'
import type { Problem } from '@sextant/resources'

import { chunksOf } from '../batches.ts'
import type { Context } from '../context.ts'
import { planLate } from '../planner/late.ts'
import { isForeseen, type Log, problemOf, toProblem } from '../problem.ts'
import type { Claim, PlannedChange, Progress, Scope } from '../store.ts'
import { Abandoned, Cancelled, Paused, signInPause } from './interruptions.ts'
import type { Journal } from './journal.ts'
import { isPassing, type Pace, StepExecution } from './step-run.ts'
import { undoUnfinished } from './undo.ts'

export interface RunOptions {
  connect(scope: Scope, token: string): Promise<Context>
  pace: Pace
  log: Log
}

/** Changes that run at a time. */
const WIDTH = 8
const BOOKKEEPING_BATCH = 250
const KEYSTONE_RETRY_MS = 3000

/** One process's turn at an operation: from its claim to its end, a pause, or the loss of its lease. */
export class OperationRun {
  readonly #claim: Claim
  readonly #journal: Journal
  readonly #options: RunOptions
  #cancelled: boolean
  #abandoned?: Abandoned
  #paused?: Paused
  readonly #cancellation = new AbortController()
  #alarm = new AbortController()

  constructor(claim: Claim, journal: Journal, options: RunOptions) {
    this.#claim = claim
    this.#journal = journal
    this.#options = options
    this.#cancelled = claim.cancelled
  }

  cancel(): void {
    this.#cancelled = true
    this.#cancellation.abort(new Cancelled())
    this.hurry()
  }

  abandon(reason: Abandoned): void {
    this.#abandoned ??= reason
    this.hurry()
  }

  /** Cuts short the present pause between polls. */
  hurry(): void {
    this.#alarm.abort()
    this.#alarm = new AbortController()
  }

  async execute(): Promise<void> {
    const asking = this.#journal.operation.progress.asking
    await this.#journal.write((progress) =>
      Object.assign(progress, { status: 'running', pause: null, asking: undefined }),
    )
    const ctx = await this.#connect()
    if (ctx) await this.#settleBookkeeping(ctx)
    if (ctx) await this.#runChanges(ctx, asking)
    if (this.#abandoned) throw this.#abandoned
    await this.#journal.write((progress) => this.#conclude(progress))
  }

  readonly #checkpoint = (): void => {
    if (this.#abandoned) throw this.#abandoned
    if (this.#cancelled) throw new Cancelled()
  }

  readonly #sleep = (ms: number): Promise<void> =>
    delay(ms, undefined, { signal: this.#alarm.signal }).catch(() => undefined)

  async #connect(): Promise<Context | undefined> {
    const { operation, token } = this.#claim
    for (;;) {
      try {
        return await this.#options.connect(operation.scope, token)
      } catch (error) {
        if (!isForeseen(error)) throw error
        if (!isPassing(error)) this.#paused = signInPause(operation.author.name)
        if (this.#paused || this.#cancelled || this.#abandoned) return undefined
      }
      await this.#sleep(KEYSTONE_RETRY_MS)
    }
  }

  /** Starts each change once those before it are done. After a failure, the independent ones still run. */
  async #runChanges(ctx: Context, asking?: string): Promise<void> {
    const { work, progress } = this.#journal.operation
    const waiting = new Set(work.changes.filter((change) => !progress.done.includes(change.key)))
    const running = new Set<Promise<void>>()
    for (;;) {
      for (const change of waiting) {
        if (running.size >= (work.width ?? WIDTH) || this.#abandoned) break
        if (!change.after.every((key) => progress.done.includes(key))) continue
        if (change.last && (running.size > 0 || this.#paused)) continue
        waiting.delete(change)
        const run: Promise<void> = this.#runChange(ctx, change, asking).finally(() => running.delete(run))
        running.add(run)
      }
      if (running.size === 0) return
      await Promise.race(running)
    }
  }

  /** Changes that only touch tracked state are stored many at a time, as a project has thousands to adopt. */
  async #settleBookkeeping(ctx: Context): Promise<void> {
    const journal = this.#journal
    const { work, progress } = journal.operation
    const plain = work.changes.filter(
      ({ key, action, after }) =>
        (action === 'adopt' || action === 'forget') && after.length === 0 && !progress.done.includes(key),
    )
    for (const some of chunksOf(plain, BOOKKEEPING_BATCH)) {
      if (this.#cancelled || this.#abandoned) return
      const all = await Promise.all(some.map((change) => journal.settled(ctx, change, change.id ?? '')))
      await journal.write(({ done }) => done.push(...some.map(({ key }) => key)), undefined, {
        track: all.flatMap((writes) => writes.track ?? []),
        untrack: all.flatMap((writes) => writes.untrack ?? []),
      })
    }
  }

  async #runChange(ctx: Context, draft: PlannedChange, asking?: string): Promise<void> {
    const journal = this.#journal
    const { work, progress } = journal.operation
    let change = draft
    let current: string | undefined
    try {
      if (draft.late) {
        this.#checkpoint()
        const revised = await planLate(ctx, journal.records, draft, draft.late, progress.results)
        change = revised.change
        await journal.revise(change, revised.steps)
      }
      for (const step of work.steps.filter(({ key }) => key === change.key)) {
        const status = progress.steps[step.id]?.status
        if (status === 'failed' || progress.steps[step.id]?.undone) return
        if (status === 'succeeded' || status === 'skipped') continue
        current = step.id
        const choice = step.id === asking ? this.#claim.choice : undefined
        const around = {
          ctx,
          journal,
          pace: this.#options.pace,
          choice,
          checkpoint: this.#checkpoint,
          signal: this.#cancellation.signal,
          sleep: this.#sleep,
        }
        await new StepExecution(around, change, step).execute().catch((error: unknown) => {
          if (!step.optional || !isForeseen(error) || hasCode(error, 'unauthorized')) throw error
          return journal.write(
            ({ steps }) =>
              (steps[step.id] = { ...steps[step.id], status: 'skipped', error: toProblem(error) }),
          )
        })
      }
      if (!current && !work.steps.some(({ key }) => key === change.key)) this.#checkpoint()
      const id = journal.resultOf(change.key) ?? change.id ?? ''
      await journal.write(({ done }) => done.push(change.key), change, await journal.settled(ctx, change, id))
    } catch (error) {
      const ending = await undoUnfinished(ctx, journal, change, error)
      await this.#stopChange(change, current, ending).catch((cause: unknown) =>
        this.abandon(new Abandoned('Progress could not be stored.', { cause })),
      )
    }
  }

  async #stopChange(change: PlannedChange, stepId: string | undefined, error: unknown): Promise<void> {
    const { operation } = this.#journal
    if (error instanceof Abandoned) return this.abandon(error)
    if (error instanceof Cancelled) return
    if (error instanceof Paused || hasCode(error, 'unauthorized')) {
      this.#paused ??= error instanceof Paused ? error : signInPause(operation.author.name)
      return
    }
    if (!isForeseen(error))
      this.#options.log.error({ err: error, operation: operation.id }, 'step failed unexpectedly')
    await this.#journal.write((progress) => {
      const step = stepId ? progress.steps[stepId] : undefined
      const problem: Problem = toProblem(error)
      // The call's id is the one that an operator needs in order to find a late failure in the cloud's logs.
      problem.requestId ??= step?.requestId
      if (stepId)
        progress.steps[stepId] = {
          ...step,
          status: 'failed',
          error: problem,
          requestId: step?.requestId ?? problem.requestId,
          finishedAt: new Date().toISOString(),
        }
      if (change.last || !progress.error) progress.error = { ...problem, remaining: [] }
    }, change)
  }

  #conclude(progress: Progress): void {
    const { work } = this.#journal.operation
    if (this.#paused && !this.#cancelled) {
      Object.assign(progress, { status: 'paused', pause: this.#paused.pause, asking: this.#paused.asking })
      return
    }
    const remaining = work.steps.filter(
      ({ id }) => !['succeeded', 'skipped'].includes(progress.steps[id]?.status ?? ''),
    )
    for (const { id } of remaining) {
      const step = progress.steps[id]
      if (step?.status === 'failed') continue
      const error =
        step?.phase &&
        problemOf(
          'cancelled',
          `Sextant stopped waiting. The call ${step.phase === 'sent' ? 'was accepted, and the cloud carries on' : 'may have reached the cloud'}.`,
        )
      progress.steps[id] = { ...step, status: 'skipped', error }
    }
    if (progress.error) progress.error.remaining = remaining.map((step) => step.label)
    progress.status = progress.error
      ? 'failed'
      : progress.done.length === work.changes.length
        ? 'succeeded'
        : 'cancelled'
  }
}
