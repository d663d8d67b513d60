import { strain } from './strain.ts'

/** A read may take this long and still be repeated at its usual pace. */
const QUICK_MS = 1000
const REST_FACTOR = 4
const LONGEST_REST_MS = 2 * 60_000
/** While the process is busy, a poll is put off for up to a step at a time, and by this much in all. */
const GIVE_WAY = { stepMs: 3000, mostMs: 15_000 }

/** The time from the start of one read to the next. A slow one is followed by a rest, to spare the cloud. */
export function intervalAfter(tookMs: number, everyMs: number): number {
  const rest = Math.min(Math.max(0, tookMs - QUICK_MS) * REST_FACTOR, LONGEST_REST_MS)
  return Math.max(everyMs, tookMs + rest)
}

/** Runs one read at a time, whoever asks, and repeats it while anyone watches. */
export class Poller {
  lastUsed = Date.now()
  readonly #read: () => Promise<void>
  readonly #nextAt: () => number
  #watchers = 0
  #timer?: NodeJS.Timeout
  #running?: Promise<void>

  /** `read` must not reject. */
  constructor(read: () => Promise<void>, nextAt: () => number) {
    this.#read = read
    this.#nextAt = nextAt
  }

  get isWatched(): boolean {
    return this.#watchers > 0
  }

  get isRunning(): boolean {
    return this.#running !== undefined
  }

  watch(): () => void {
    this.#watchers += 1
    this.schedule()
    return () => {
      this.#watchers -= 1
      this.lastUsed = Date.now()
      this.schedule()
    }
  }

  /** Joins the read that is under way, if there is one. */
  run(): Promise<void> {
    this.#running ??= this.#read().finally(() => {
      this.#running = undefined
      this.schedule()
    })
    return this.#running
  }

  /** To be called when the time of the next read has moved. */
  schedule(): void {
    clearTimeout(this.#timer)
    if (!this.isWatched || this.isRunning) return
    const dueAt = Math.max(this.#nextAt(), Date.now())
    const poll = () => {
      if (!strain.isHigh || Date.now() - dueAt > GIVE_WAY.mostMs) void this.run()
      // At random, or all that were put off would come back together.
      else this.#timer = setTimeout(poll, Math.random() * GIVE_WAY.stepMs).unref()
    }
    this.#timer = setTimeout(poll, dueAt - Date.now()).unref()
  }
}
