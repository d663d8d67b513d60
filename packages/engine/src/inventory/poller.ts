/** A read may take this long and still be repeated at its usual pace. */
const QUICK_MS = 1000
const REST_FACTOR = 4
const LONGEST_REST_MS = 2 * 60_000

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
    this.#timer = setTimeout(() => void this.run(), Math.max(0, this.#nextAt() - Date.now())).unref()
  }
}
