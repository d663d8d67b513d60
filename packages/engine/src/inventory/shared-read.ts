import { deepEqual } from '@sextant/resources'

import { toProblem } from '../problem.ts'
import { intervalAfter, Poller } from './poller.ts'
import { bytesOf } from './rows.ts'

/** Long enough for all tabs to hear of a failure, and short enough for "Try again" to mean it. */
const FAILURE_FRESH_MS = 1000
const RETRY_MS = 30_000

export interface Reading {
  /** The same for all who ask the same. */
  key: string
  /** The resource that it is about, if it is about one. */
  about?: { kind: string; id: string }
  /** How often it is read while it is watched, and so how old an answer may be. */
  everyMs: number
  read(this: void): Promise<unknown>
}

/** One answer from the cloud, for all tabs of a login that ask the same. */
export class SharedRead {
  readonly reading: Reading
  readonly poller = new Poller(
    () => this.#read(),
    () => (this.#isTouched ? Math.min(this.#restedAt, this.#nextAt) : this.#nextAt),
  )
  bytes = 0
  readonly #onChange: () => void
  #last?: PromiseSettledResult<unknown>
  #endedAt = 0
  #restedAt = 0
  #nextAt = 0
  #touches = 0
  /** How many of the touches came before the last read began. */
  #covered = 0

  constructor(reading: Reading, onChange: () => void) {
    this.reading = reading
    this.#onChange = onChange
  }

  get #isTouched(): boolean {
    return this.#covered < this.#touches
  }

  get #isFresh(): boolean {
    const { everyMs } = this.reading
    const age = Date.now() - this.#endedAt
    if (this.#last?.status === 'rejected') return age < FAILURE_FRESH_MS
    return age < everyMs || (this.poller.isWatched && Date.now() < this.#nextAt + everyMs)
  }

  async get(): Promise<unknown> {
    this.poller.lastUsed = Date.now()
    const touches = this.#touches
    if (!this.#last || !this.#isFresh) await this.poller.run()
    while (this.#covered < touches) await this.poller.run()
    if (this.#last?.status === 'rejected') throw this.#last.reason
    return this.#last?.value
  }

  /** Notes that the answer is likely to have changed. */
  touch(): void {
    this.#touches += 1
    this.poller.schedule()
  }

  async #read(): Promise<void> {
    const [began, touches, before] = [Date.now(), this.#touches, this.#last]
    const [outcome] = await Promise.allSettled([this.reading.read()])
    this.#endedAt = Date.now()
    const took = this.#endedAt - began
    this.#restedAt = began + intervalAfter(took, 0)
    // No rest follows a failure, so that a hanging service's return shows.
    this.#nextAt =
      outcome.status === 'rejected'
        ? this.#endedAt + Math.min(this.reading.everyMs, RETRY_MS)
        : began + intervalAfter(took, this.reading.everyMs)
    this.#covered = touches
    this.#last = outcome
    this.bytes = bytesOf(gistOf(outcome))
    if (before && !deepEqual(gistOf(before), gistOf(outcome))) this.#onChange()
  }
}

const gistOf = (outcome: PromiseSettledResult<unknown>) =>
  outcome.status === 'fulfilled' ? outcome.value : toProblem(outcome.reason).code
