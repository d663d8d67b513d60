/** Carries out one step so that, whatever goes wrong, its call is never blindly repeated. */
import { hasCode, OpenStackError } from '@sextant/openstack'

import type { Context } from '../context.ts'
import { ProblemError } from '../problem.ts'
import { type Sighting, type StepRun, type StepType, stepType } from '../step.ts'
import type { PlannedChange, PlannedStep, StepProgress } from '../store.ts'
import { Paused } from './interruptions.ts'
import type { Journal } from './journal.ts'

export interface Pace {
  /** The first pause between polls. Each later one is half as long again, up to the step's own limit. */
  firstPollMs: number
  /** How long a call whose reply was lost gets to show its effect before anyone looks for it. */
  settleMs: number
  /** How long an accepted request may show no effect before it counts as dropped. */
  queueMs: number
}

export interface Surroundings {
  ctx: Context
  journal: Journal
  pace: Pace
  /** The answer to the pause that this step raised. */
  choice?: string
  /** Throws if the run has been cancelled or abandoned. */
  checkpoint(): void
  signal: AbortSignal
  sleep(ms: number): Promise<void>
}

const DEFAULT_TIMEOUT_MS = 30 * 60_000
const DEFAULT_POLL_MS = 3000
const MAX_CALLS = 3

/** A failure of a read that is worth waiting out. */
export function isPassing(error: unknown): boolean {
  return hasCode(error, 'unreachable', 'timeout', 'serverError', 'badReply', 'rateLimited')
}

export class StepExecution {
  readonly #around: Surroundings
  readonly #change: PlannedChange
  readonly #step: PlannedStep
  readonly #type: StepType
  /** Counted from this process's start on the step, so that a pause or a crash does not use up its time. */
  readonly #began = Date.now()
  #calledAt = Date.now()
  #args: unknown
  #memo: StepRun<unknown>['memo'] = {}

  constructor(around: Surroundings, change: PlannedChange, step: PlannedStep) {
    this.#around = around
    this.#change = change
    this.#step = step
    this.#type = stepType(step.type)
  }

  async execute(): Promise<void> {
    const { ctx, journal } = this.#around
    this.#args = await journal.fill(ctx, this.#step.args)
    this.#memo = await journal.memoOf(ctx, this.#change, this.#run.id)
    if (this.#progress.phase === 'intended') await this.#recover(this.#around.choice)
    for (let calls = 1; this.#progress.phase !== 'sent'; calls += 1) await this.#call(calls)

    await this.#until(async () => (await this.#type.done?.(this.#run)) ?? true, 'finish')
    const { carries } = this.#step
    const writes = await (carries
      ? journal.carried(ctx, this.#change, carries, await this.#type.carriedTo?.(this.#run))
      : journal.settled(ctx, this.#change, this.#run.id, this.#step, this.#memo))
    await this.#note({ status: 'succeeded', finishedAt: new Date().toISOString(), mark: undefined }, writes)
  }

  get #progress(): StepProgress {
    return this.#around.journal.operation.progress.steps[this.#step.id] ?? { status: 'pending' }
  }

  get #run(): StepRun<unknown> {
    const { ctx, journal } = this.#around
    const { mark, requestId } = this.#progress
    const id = this.#step.on ?? journal.resultOf(this.#change.key) ?? this.#change.id ?? ''
    return {
      ctx,
      id,
      args: this.#args,
      mark,
      requestId,
      memo: this.#memo,
      signal: this.#around.signal,
      waitedMs: Date.now() - this.#began,
      overdue: Date.now() - this.#calledAt > this.#around.pace.queueMs,
    }
  }

  #note(update: Partial<StepProgress>, writes?: Parameters<Journal['write']>[2]): Promise<void> {
    const { key, kind } = this.#change
    return this.#around.journal.write(
      (progress) => {
        progress.steps[this.#step.id] = { ...this.#progress, ...update }
        const id = writes?.made?.id
        if (id)
          progress.results = [...progress.results.filter((result) => result.key !== key), { key, kind, id }]
      },
      this.#change,
      writes,
    )
  }

  async #sent(requestId?: string, madeId?: string): Promise<void> {
    const { ctx, journal } = this.#around
    this.#calledAt = Date.now()
    if (madeId) this.#memo = {}
    const early = this.#step.settlesWhenSent && (await journal.settled(ctx, this.#change, this.#run.id))
    await this.#note(
      { phase: 'sent', requestId, inDoubt: undefined },
      madeId ? await journal.made(ctx, this.#change, madeId) : early,
    )
  }

  async #call(attempt: number): Promise<void> {
    const type = this.#type
    const unmarked = () => ({ ...this.#run, mark: undefined })
    this.#around.checkpoint()
    await this.#note({ status: 'running', startedAt: this.#progress.startedAt ?? new Date().toISOString() })
    if (type.ready && !(await type.ready(unmarked())))
      await this.#until(async () => (await type.ready?.(unmarked())) ?? true, 'be ready')
    const mark = await type.mark?.(unmarked())
    this.#around.checkpoint()
    await this.#note({ phase: 'intended', mark, inDoubt: undefined })

    let reply
    try {
      reply = await type.call(this.#run)
    } catch (error) {
      if (!(error instanceof OpenStackError) || !error.maybeDone) {
        await this.#note({ phase: undefined })
        throw error
      }
      await this.#note({ inDoubt: error.code === 'timeout' || error.status === 502 || error.status === 504 })
      await this.#around.sleep(this.#around.pace.settleMs)
      await this.#recover()
      // A 500 is the service's own answer, and asking again would get the same one.
      if (this.#progress.phase !== 'sent' && (error.status === 500 || attempt >= MAX_CALLS)) throw error
      return
    }
    await this.#sent(reply.requestId, reply.id)
  }

  /** Finds out what became of a call that was intended but never answered. */
  async #recover(choice?: string): Promise<void> {
    const { ctx, journal } = this.#around
    if (choice === 'repeat') return this.#note({ phase: undefined })
    if (choice === 'arrived') return this.#sent()
    if (choice?.startsWith('use:')) return this.#sent(undefined, choice.slice('use:'.length))

    const seen = await this.#until(() => this.#look(), 'answer')
    if (seen === 'arrived') return this.#sent()
    const made: string[] = []
    for (const id of typeof seen === 'object' ? seen.made : []) {
      // What another step or operation has recorded as its own is not ours.
      if (!(await journal.isTracked(ctx, this.#change, id))) made.push(id)
    }
    if (made.length === 1) return this.#sent(undefined, made[0])
    const harmless = !this.#type.look && !this.#type.done
    if (made.length === 0 && seen !== 'unknown' && (harmless || !this.#progress.inDoubt))
      return this.#note({ phase: undefined })

    const choices = [
      { choice: 'look', label: 'Look again' },
      ...made.map((id) => ({ choice: `use:${id}`, label: `It made ${id}` })),
      ...(typeof seen === 'object' ? [] : [{ choice: 'arrived', label: 'It was done: go on' }]),
      { choice: 'repeat', label: 'It was not done: send it again' },
    ]
    const message = `The cloud’s answer to “${this.#step.label}” was lost, and Sextant cannot tell whether it was done.`
    throw new Paused({ reason: 'uncertain', message, choices }, this.#step.id)
  }

  async #look(): Promise<Sighting> {
    if (this.#type.look) return this.#type.look(this.#run)
    return (await this.#type.done?.({ ...this.#run, memo: {} })) ? 'arrived' : 'absent'
  }

  /** Polls, and waits out a service that is down for a while. */
  async #until<T>(check: () => Promise<T | false>, what: string): Promise<T> {
    const timeoutMs = this.#step.timeoutMs ?? this.#type.timeoutMs ?? DEFAULT_TIMEOUT_MS
    for (let pause = this.#around.pace.firstPollMs; ; pause *= 1.5) {
      const late = Date.now() - this.#began > timeoutMs
      try {
        const result = await check()
        if (result !== false) return result
      } catch (error) {
        if (late || !isPassing(error)) throw error
      }
      if (late) {
        const minutes = Math.round(timeoutMs / 6000) / 10
        throw new ProblemError(
          'cloudTimeout',
          `The cloud did not ${what} within ${minutes} minutes. It may still be at work.`,
        )
      }
      await this.#around.sleep(Math.min(pause, this.#type.pollMs ?? DEFAULT_POLL_MS))
      this.#around.checkpoint()
    }
  }
}
