import { setTimeout as delay } from 'node:timers/promises'

import { deepEqual, describeStatus, type Row } from '@sextant/resources'

import type { Context } from '../context.ts'
import { type Driver, findLive, type Live, toRow } from '../driver.ts'

/** An unwatched list is read again when it is asked for and older than this. */
const FRESH_MS = 2000
/** How long a reader waits for a refresh before it makes do with the rows at hand. */
const PATIENCE_MS = 2500
/** After the first page, a moment for the list to turn out complete. */
const LAST_PAGE_MS = 50
/** Some changes do not show in `changes`, so now and then the whole list is read. */
const FULL_READ_MS = 2 * 60_000
/** The cloud stamps a row before it commits it, and only to the second. */
const OVERLAP_MS = 5000
const DEFAULT_POLL = { busy: 3000, idle: 15_000 }

const isBusy = (row: Row) =>
  row.task !== undefined || (row.status !== null && describeStatus(row.status).tone === 'busy')

/** The resources of one kind, as one login sees them in one scope, and the poller that keeps them fresh. */
export class LiveList {
  readonly driver: Driver
  rows = new Map<string, Row>()
  complete = false
  /** When the rows were last true. Undefined until a first page has come. */
  asOf?: Date
  /** Why the last refresh failed. */
  error?: unknown
  lastUsed = Date.now()

  readonly #context: () => Promise<Context>
  readonly #onChange: () => void
  #watchers = 0
  #timer?: NodeJS.Timeout
  #refresh?: Promise<void>
  #onPage?: () => void
  #firstPage?: Promise<void>
  #triedAt = 0
  #fullAt = 0
  #since?: Date
  /** Set while something that we did ourselves is not yet in the rows. */
  #touched?: Set<string>
  #catchingUp = false

  constructor(driver: Driver, context: () => Promise<Context>, onChange: () => void) {
    this.driver = driver
    this.#context = context
    this.#onChange = onChange
  }

  get isWatched(): boolean {
    return this.#watchers > 0
  }

  /** Resolves once the rows are fit to show, and throws if there are none to show. */
  async ready(): Promise<void> {
    this.lastUsed = Date.now()
    if (!this.asOf) {
      this.#firstPage ??= new Promise((resolve) => (this.#onPage = resolve))
      await Promise.race([this.#refreshOnce(), this.#firstPage.then(() => delay(LAST_PAGE_MS))])
      if (!this.asOf) throw this.error
      return
    }
    const isOld = !this.isWatched && Date.now() - this.#triedAt > FRESH_MS
    if (!isOld && !this.#touched && !this.#catchingUp) return
    const caughtUp = this.#refreshOnce().then(() =>
      this.#touched && !this.error ? this.#refreshOnce() : undefined,
    )
    // While the first read is under way, or the service is known to be down, waiting gains nothing.
    if (this.complete)
      await Promise.race([
        caughtUp,
        delay(this.error ? LAST_PAGE_MS * 5 : PATIENCE_MS, undefined, { ref: false }),
      ])
  }

  watch(): () => void {
    this.#watchers += 1
    if (this.#watchers === 1) this.#schedule(Date.now() - this.#triedAt > FRESH_MS ? 0 : undefined)
    return () => {
      this.#watchers -= 1
      this.lastUsed = Date.now()
      if (!this.isWatched) clearTimeout(this.#timer)
    }
  }

  /** Notes that an operation has changed something. The id is read again, as `changes` may not list it. */
  touch(id?: string): void {
    this.#touched ??= new Set()
    if (id) this.#touched.add(id)
  }

  #schedule(ms?: number): void {
    clearTimeout(this.#timer)
    if (!this.isWatched) return
    const { busy, idle } = this.driver.pollMs ?? DEFAULT_POLL
    const pause = ms ?? (this.error || [...this.rows.values()].some(isBusy) ? busy : idle)
    this.#timer = setTimeout(() => void this.#refreshOnce(), pause).unref()
  }

  /** Never rejects: a failure is kept in `error`, beside the last rows. */
  #refreshOnce(): Promise<void> {
    this.#refresh ??= this.#read().finally(() => {
      this.#refresh = undefined
      this.#schedule()
    })
    return this.#refresh
  }

  async #read(): Promise<void> {
    const touched = this.#touched
    const [wasFailing, wasComplete] = [this.error !== undefined, this.complete]
    const began = new Date()
    this.#touched = undefined
    this.#catchingUp = touched !== undefined
    let changed = false
    try {
      const ctx = await this.#context()
      const since = began.getTime() - this.#fullAt < FULL_READ_MS ? this.#since : undefined
      changed =
        since && this.driver.changes
          ? await this.#readChanges(ctx, since, touched)
          : await this.#readAll(ctx, began)
      Object.assign(this, { complete: true, asOf: began, error: undefined })
    } catch (error) {
      this.error = error
      this.#since = undefined
    }
    this.#catchingUp = false
    this.#triedAt = Date.now()
    if (changed || wasFailing !== (this.error !== undefined) || wasComplete !== this.complete)
      this.#onChange()
  }

  #put(live: Live): boolean {
    const row = toRow(live)
    if (deepEqual(this.rows.get(row.id), row)) return false
    this.rows.set(row.id, row)
    return true
  }

  async #readAll(ctx: Context, began: Date): Promise<boolean> {
    const unseen = new Set(this.rows.keys())
    let changed = false
    let since: Date | undefined
    for await (const { items, date } of this.driver.list(ctx)) {
      since ??= date
      for (const live of items) {
        unseen.delete(live.id)
        changed = this.#put(live) || changed
      }
      if (this.complete) continue
      if (this.asOf) this.#onChange()
      this.asOf ??= began
      this.#onPage?.()
    }
    for (const id of unseen) this.rows.delete(id)
    this.#since = since
    this.#fullAt = Date.now()
    return changed || unseen.size > 0
  }

  async #readChanges(ctx: Context, after: Date, touched = new Set<string>()): Promise<boolean> {
    let changed = false
    let since: Date | undefined
    for await (const { items, gone, date } of this.driver.changes?.(
      ctx,
      new Date(after.getTime() - OVERLAP_MS),
    ) ?? []) {
      since ??= date
      for (const live of items) changed = this.#put(live) || changed
      for (const id of gone) changed = this.rows.delete(id) || changed
      for (const id of [...gone, ...items.map((live) => live.id)]) touched.delete(id)
    }
    for (const id of touched) {
      const live = await findLive(this.driver, ctx, id)
      changed = (live ? this.#put(live) : this.rows.delete(id)) || changed
    }
    this.#since = since
    return changed
  }
}
