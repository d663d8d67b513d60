import { SERVICE_LABELS } from '@sextant/openstack'
import type { Row } from '@sextant/resources'

import type { Context } from '../context.ts'
import { type Driver, findLive, type Live, toRow } from '../driver.ts'
import { ProblemError } from '../problem.ts'
import { Outline } from './outline.ts'
import { intervalAfter, Poller } from './poller.ts'
import { Rows } from './rows.ts'

const POLL_MS = 3000
/** An unwatched list is read again when it is asked for and older than this. */
const FRESH_MS = 2000
/** The same for the page, whose search asks for every kind with each key. */
const PAGE_FRESH_MS = 10_000
/** The page is answered at once from rows up to this old, and hears of what the next read finds. */
const RECENT_MS = 60_000
/** How long a reader waits for a refresh before it makes do with the rows at hand. */
const PATIENCE_MS = 2500
/** After this long without an answer the page is told so, and gets its connection back. */
const LATE_MS = 8000
/** A moment more, in which a list may turn out complete, or a service to be back. */
const GRACE_MS = 20
/** After a first screenful, the page's other reads get to a slow service ahead of the long pages that follow. */
const BREATH_MS = 400
const SCREEN_ROWS = 25
/** How much longer a list must have grown for the page to be told. */
const PROGRESS_STEP = 1.1
/** A script gets at least this many rows of a list that is still loading. */
const SCRIPT_ROWS = 100
/** Some changes do not show in `changes`, so the whole list is read again, for a tenth of the time at most. */
const SWEEP = { everyMs: 2 * 60_000, rest: 10 }
/** The cloud stamps a row before it commits it, and only to the second. */
const OVERLAP_MS = 5000
/** A list this short is looked at closely as a whole, not only where it is on screen. */
const SHORT_ROWS = 50
const RECHECKS_PER_POLL = 3
/** Of all tabs together. More could not be read again within a minute anyway. */
const MOST_RECHECKED = 300

export interface Surroundings {
  context(this: void): Promise<Context>
  onChange(this: void): void
  /** Corrects rows by what another list knows, if there is one and it is fresh. */
  amendment(this: void): ((row: Row) => Row) | undefined
  /** Makes room for more rows, and gives the problem if it cannot. */
  lackOfRoom(this: void): ProblemError | undefined
}

/** The resources of one kind, as one login sees them in one scope, kept fresh. */
export class LiveList {
  readonly rows: Rows
  readonly outline: Outline
  readonly poller = new Poller(
    () => this.#refresh(),
    () => this.#nextAt,
  )
  complete = false
  /** When the rows were last true. Undefined until a first page has come. */
  asOf?: Date
  /** Why the last read failed. */
  error?: unknown
  /** Set while the service keeps a read waiting. */
  late?: ProblemError
  /** About how many rows there will be. */
  expected?: number

  readonly #driver: Driver
  readonly #around: Surroundings
  readonly #shown = new Set<string[]>()
  readonly #waiters = new Set<() => void>()
  /** What we changed ourselves, and is not yet in the rows. */
  #touched = new Set<string>()
  /** Reads are numbered, so that a reader can wait for one that began after a change. */
  #begun = 0
  #ended = 0
  #needed = 0
  #triedAt = 0
  #nextAt = 0
  #sweepAt = 0
  #since?: Date
  /** Why the last sweep had no room to go on. The rows that came are kept fresh until the next one. */
  #cutShort?: ProblemError
  #rechecks = 0
  #toldVersion = 0

  constructor(driver: Driver, around: Surroundings) {
    this.rows = new Rows(driver.kind)
    this.outline = new Outline(driver, () => this.#tell(true))
    this.#driver = driver
    this.#around = around
  }

  get bytes(): number {
    return this.rows.bytes + (this.outline.rows?.bytes ?? 0)
  }

  /** Whether it follows the cloud closely enough to overrule another list. */
  get isCurrent(): boolean {
    return this.poller.isWatched && this.complete && !this.error && this.#ended >= this.#needed
  }

  /** Resolves once the rows are fit to show, and throws if there are none to show. */
  async ready(recent = false): Promise<void> {
    this.poller.lastUsed = Date.now()
    if (!this.complete && this.rows.size < (recent ? 1 : SCRIPT_ROWS)) return this.#awaitFirstRows(recent)
    const needed = this.#readNeeded(recent)
    if (this.#ended >= needed) return
    const mustWait = !recent || this.#ended < this.#needed || Date.now() - this.#triedAt > RECENT_MS
    void this.#catchUp(needed)
    // While the first read is under way, or the service is known to be down, waiting gains little.
    const patience = this.error || this.late || !this.complete ? GRACE_MS * 10 : PATIENCE_MS
    if (mustWait) await this.#until(() => this.#ended >= needed, patience)
  }

  /** Resolves once the rows are all there and fresh, and throws if they cannot be. */
  async whole(): Promise<void> {
    const needed = this.#readNeeded(false)
    await this.ready()
    if (!this.complete) await this.poller.run()
    void this.#catchUp(needed)
    await this.#until(() => this.#ended >= needed || this.late !== undefined)
    if (this.error ?? this.late) throw this.error ?? this.late
  }

  /** Keeps the list fresh until the result is called. The rows on screen are looked at more closely. */
  watch(shown: string[] = []): () => void {
    const stop = this.poller.watch()
    this.#shown.add(shown)
    return () => {
      this.#shown.delete(shown)
      stop()
    }
  }

  /** Notes that an operation has changed something. The id is read again, as `changes` may not list it. */
  touch(id?: string): void {
    this.#needed = this.#begun + 1
    if (id) this.#touched.add(id)
  }

  /** To be called when the list that amends this one has changed. */
  amend(): void {
    const amend = this.#around.amendment()
    if (amend) for (const row of this.rows.all()) this.rows.put(amend(row))
    this.#tell(false)
  }

  /** The number of the read that must have ended for the rows to count as fresh. */
  #readNeeded(recent: boolean): number {
    const isOld = this.poller.isWatched
      ? Date.now() > this.#nextAt + RECENT_MS
      : Date.now() - this.#triedAt > (recent ? PAGE_FRESH_MS : FRESH_MS)
    return Math.max(this.#needed, isOld ? this.#ended + 1 : 0)
  }

  async #awaitFirstRows(recent: boolean): Promise<void> {
    // Every tab that hears of a failure asks at once, and must not set off a read of its own.
    const isKnownDown = recent && this.error !== undefined && Date.now() - this.#triedAt < FRESH_MS / 2
    let isOver = isKnownDown
    if (!isOver) void this.poller.run().then(() => ((isOver = true), this.#wake()))
    const isEnough = () => (recent ? this.asOf && this.rows.size > 0 : this.rows.size >= SCRIPT_ROWS)
    const hasOutline = () => recent && this.outline.rows !== undefined
    await this.#until(() => isOver || hasOutline() || Boolean(isEnough() || (recent && this.late)))
    await this.#until(() => isOver, GRACE_MS)
    if (!this.asOf && !hasOutline()) throw this.error ?? this.late
  }

  async #catchUp(needed: number): Promise<void> {
    while (this.#ended < needed) await this.poller.run()
  }

  #until(isMet: () => boolean, ms?: number): Promise<void> {
    return new Promise((resolve) => {
      const stop = () => {
        this.#waiters.delete(check)
        clearTimeout(timer)
        resolve()
      }
      const check = () => isMet() && stop()
      const timer = ms === undefined ? undefined : setTimeout(stop, ms).unref()
      this.#waiters.add(check)
      check()
    })
  }

  #wake(): void {
    for (const check of this.#waiters) check()
  }

  #tell(hasNewState: boolean): void {
    if (hasNewState || this.#toldVersion !== this.rows.version) this.#around.onChange()
    this.#toldVersion = this.rows.version
    this.#wake()
  }

  async #refresh(): Promise<void> {
    const canPoll = (this.complete || this.#cutShort !== undefined) && this.#since !== undefined
    if (canPoll) await this.#poll()
    if (!canPoll || Date.now() >= this.#sweepAt) await this.#sweep()
  }

  /** Waits for the cloud, and says so if that takes long. */
  async #patiently<T>(answer: Promise<T>): Promise<T> {
    const timer = setTimeout(() => {
      const service = SERVICE_LABELS[this.#driver.kind.service]
      this.late = new ProblemError('cloudTimeout', `${service} has not answered for ${LATE_MS / 1000} s.`)
      this.#tell(true)
    }, LATE_MS).unref()
    return answer.finally(() => clearTimeout(timer))
  }

  /** Never rejects: a failure is kept in `error`, beside the last rows. */
  async #attempt(read: (ctx: Context, began: Date) => Promise<void>): Promise<void> {
    const [number, began] = [++this.#begun, new Date()]
    const [wasFailing, wasComplete] = [this.error !== undefined, this.complete]
    try {
      await read(await this.#around.context(), began)
      this.error = this.#cutShort
      if (!this.asOf || began > this.asOf) this.asOf = began
    } catch (error) {
      this.error = error
    }
    this.#triedAt = Date.now()
    const everyMs = this.#driver.pollMs ?? POLL_MS
    // Polls go on between the pages of a sweep, and then it is the last of those that counts.
    if (this.error) this.#nextAt = this.#triedAt + everyMs
    else if (number === this.#begun)
      this.#nextAt = began.getTime() + intervalAfter(this.#triedAt - began.getTime(), everyMs)
    this.#ended = Math.max(this.#ended, number)
    const wasLate = this.late !== undefined
    this.late = undefined
    this.#tell(wasLate || wasFailing !== (this.error !== undefined) || wasComplete !== this.complete)
  }

  #put(items: Live[], gone: string[] = []): void {
    const amend = this.#around.amendment() ?? ((row: Row) => row)
    for (const live of items) this.rows.put(amend(toRow(live)))
    for (const id of gone) this.rows.delete(id)
  }

  #sweep(): Promise<void> {
    return this.#attempt(async (ctx, began) => {
      const unseen = new Set(this.rows.all().map(({ id }) => id))
      const pages = this.#driver.list(ctx)[Symbol.asyncIterator]()
      const everyMs = this.#driver.pollMs ?? POLL_MS
      this.#touched = new Set()
      this.#cutShort = undefined
      this.outline.backUp(ctx)
      this.#nextAt = began.getTime() + everyMs
      this.#sweepAt = began.getTime() + SWEEP.everyMs
      for (let count = 0, tellAt = 0; ; count += 1) {
        const page = await this.#patiently(pages.next())
        if (page.done) break
        if (count > 0 && !this.complete) this.#cutShort = this.#around.lackOfRoom()
        if (this.#cutShort) return
        if (count === 0 && this.#driver.changes) this.#since = page.value.date
        if (count === 1 && !this.complete) this.#learnSize(ctx)
        for (const { id } of page.value.items) unseen.delete(id)
        this.#put(page.value.items)
        this.asOf ??= began
        this.outline.drop()
        this.late = undefined
        if ((count > 0 || !this.complete) && count >= tellAt) {
          // The page answers with a query over all rows. After every page, that would take quadratic time.
          tellAt = count * PROGRESS_STEP
          this.#tell(false)
        }
        if (this.#since && count === 0 && !this.complete && page.value.items.length >= SCREEN_ROWS)
          await this.#until(() => false, BREATH_MS)
        // One after the other, so that an older page never overwrites a newer change.
        if (this.#since && count > 0 && (Date.now() >= this.#nextAt || this.#begun < this.#needed))
          await this.#poll()
      }
      this.#put([], [...unseen])
      this.complete = true
      this.#sweepAt = Date.now() + Math.max(SWEEP.everyMs, (Date.now() - began.getTime()) * SWEEP.rest)
    })
  }

  #learnSize(ctx: Context): void {
    this.#driver.count?.(ctx).then(
      (count) => (this.expected = count),
      // The list loads just as well without knowing how far it has to go.
      () => undefined,
    )
  }

  #poll(): Promise<void> {
    return this.#attempt((ctx) => this.#patiently(this.#readChanges(ctx)))
  }

  async #readChanges(ctx: Context): Promise<void> {
    const touched = new Set(this.#touched)
    const after = new Date((this.#since?.getTime() ?? 0) - OVERLAP_MS)
    this.#touched = new Set()
    let since: Date | undefined
    try {
      for await (const { items, gone, date } of this.#driver.changes?.(ctx, after) ?? []) {
        since ??= date
        this.#put(items, gone)
        for (const id of [...gone, ...items.map((live) => live.id)]) touched.delete(id)
      }
      this.#since = since ?? this.#since
      for (const id of touched) {
        const live = await findLive(this.#driver, ctx, id)
        this.#put(live ? [live] : [], live ? [] : [id])
        touched.delete(id)
      }
    } finally {
      for (const id of touched) this.#touched.add(id)
    }
    await this.#recheck(ctx)
  }

  /** What `changes` misses, for the rows on screen. If that takes many calls, they take turns. */
  async #recheck(ctx: Context): Promise<void> {
    if (!this.#driver.rechecks || !this.poller.isWatched) return
    const isShort = this.rows.size <= SHORT_ROWS
    const ids = [...new Set([...this.#shown].flat())].slice(-MOST_RECHECKED)
    const shown = ids.sort().flatMap((id) => this.rows.get(id) ?? [])
    if (shown.length === 0 && !isShort) return
    const all = this.rows.all()
    const calls = this.#driver.rechecks(isShort ? all : shown, all)
    const from = calls.length > RECHECKS_PER_POLL ? this.#rechecks++ * RECHECKS_PER_POLL : 0
    const due = calls.slice(0, RECHECKS_PER_POLL).map((_, index) => calls[(from + index) % calls.length])
    // The list has been read, so one row that cannot be must not make all of it stale.
    const outcomes = await Promise.allSettled(due.map(async (call) => call?.(ctx) ?? []))
    this.#put(outcomes.flatMap((each) => (each.status === 'fulfilled' ? each.value : [])))
  }
}
