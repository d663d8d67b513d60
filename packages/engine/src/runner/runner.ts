import { randomUUID } from 'node:crypto'

import type { Store } from '../store.ts'
import { Abandoned } from './interruptions.ts'
import { Journal, type JournalOptions } from './journal.ts'
import { OperationRun, type RunOptions } from './operation-run.ts'

export interface RunnerOptions extends RunOptions, Pick<JournalOptions, 'onSaved'> {
  store: Store
  /** The clouds that this process can reach. Another's operations are left alone. */
  clouds: string[]
  /** How long an operation waits for a silent process before another takes it over. */
  leaseMs: number
}

/** Claims the operations that should be running, and holds their leases while it runs them. */
export class Runner {
  readonly #options: RunnerOptions
  readonly #holder = randomUUID()
  readonly #runs = new Map<string, { run: OperationRun; ended: Promise<void> }>()
  #timer?: NodeJS.Timeout
  #only?: string
  #sweep: Promise<void> = Promise.resolve()

  constructor(options: RunnerOptions) {
    this.#options = options
  }

  start(only?: string): void {
    this.#only = only
    this.#timer = setInterval(() => this.wake(), this.#options.leaseMs / 5)
    this.wake()
  }

  /** Looks for new work and for cancellations now, not at the next beat. */
  wake(): void {
    this.#sweep = this.#sweep
      .then(() => (this.#timer ? this.#beat() : undefined))
      .catch((error: unknown) => this.#options.log.error({ err: error }, 'operations could not be claimed'))
  }

  /** Passes on a cancellation that is already stored. */
  cancel(id: string): void {
    this.#runs.get(id)?.run.cancel()
    this.wake()
  }

  /** Has an operation poll at once. Resolves when it ends; undefined if this process is not running it. */
  hurry(id: string): Promise<void> | undefined {
    const entry = this.#runs.get(id)
    entry?.run.hurry()
    return entry?.ended
  }

  /** What keeps other processes from an operation that only this one can run. */
  reservation(): { holder: string; until: number } {
    return { holder: this.#holder, until: Date.now() + this.#options.leaseMs }
  }

  /** Resolves when this process has stopped running an operation that it was just woken for. */
  async ended(id: string): Promise<void> {
    await this.#sweep
    await this.#runs.get(id)?.ended
  }

  /** Lets calls in flight be answered and recorded, then hands every operation back. */
  async stop(): Promise<void> {
    clearInterval(this.#timer)
    this.#timer = undefined
    await this.#sweep
    const runs = [...this.#runs]
    for (const [, { run }] of runs) run.abandon(new Abandoned('The server is stopping.'))
    await Promise.all(
      runs.map(([id, { ended }]) =>
        ended.then(() => this.#options.store.operations.renew(id, this.#holder, 0)),
      ),
    )
  }

  async #beat(): Promise<void> {
    const { store, clouds, leaseMs, log, onSaved } = this.#options
    const until = Date.now() + leaseMs
    for (const [id, { run }] of this.#runs) {
      const lease = await store.operations.renew(id, this.#holder, until)
      if (!lease) run.abandon(new Abandoned('The lease was lost.'))
      else if (lease.cancelled) run.cancel()
    }
    const held = [...this.#runs.keys()]
    for (const claim of await store.operations.claim(this.#holder, clouds, until, held, this.#only)) {
      const { id, progress } = claim.operation
      const journal = new Journal(claim.operation, { store, holder: this.#holder, onSaved })
      const run = new OperationRun(claim, journal, this.#options)
      const ended = run
        .execute()
        .then(() => log.info({ operation: id, status: progress.status }, 'operation stopped'))
        .catch((error: unknown) => {
          if (error instanceof Abandoned && !error.cause)
            log.info({ operation: id, reason: error.message }, 'operation handed back')
          else log.error({ err: error, operation: id }, 'operation interrupted')
        })
        .finally(() => this.#runs.delete(id))
      this.#runs.set(id, { run, ended })
    }
  }
}
