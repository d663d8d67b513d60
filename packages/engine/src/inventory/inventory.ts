import { isFinished, type ListQuery, type ResourceList, type Row, type ScopeEvent } from '@sextant/resources'

import { isConcealed } from '../concealment.ts'
import { requireAdmin, sameScope } from '../context.ts'
import { driverOf } from '../drivers/registry.ts'
import { isForeseen, type Log, ProblemError, toProblem } from '../problem.ts'
import type { PlannedChange, StoredOperation } from '../store.ts'
import { toOperation } from '../views.ts'
import type { LiveList } from './live-list.ts'
import { findRows, queryRows } from './query.ts'
import type { Reading } from './shared-read.ts'
import { View, type Viewer } from './view.ts'

export type { Reading, Viewer }

/** What to keep fresh: a list, with the ids of the rows on screen, or a shared read. */
export type Watched = { kind: string; q?: string; shown?: string[] } | Reading

const INVENTORY_MB = 512
const MB = 1024 * 1024
const IDLE_MS = 10 * 60_000
/** For each login. Each is read from the cloud every few seconds. */
const MOST_WATCHED = 500

const keyOf = ({ loginId, scope }: Viewer) => JSON.stringify([loginId, scope.projectId, scope.region])

/** What people are looking at, and the events that tell their pages to look again. */
export class Inventory {
  readonly #views = new Map<string, View>()
  readonly #log: Log
  readonly #capMb: number

  constructor(log: Log, capMb = INVENTORY_MB) {
    this.#log = log
    this.#capMb = capMb
  }

  async list(viewer: Viewer, kind: string, query: ListQuery): Promise<ResourceList> {
    const [view, list] = await this.#open(viewer, kind, query.q)
    // An id that a whole list lacks is likely to be newer than the list.
    const recent = query.recent && (query.id === undefined || !list.complete || !!list.rows.get(query.id))
    const [terms] = await Promise.all([view.termsOf(list.rows.kind, query.q), list.ready(recent)])
    const { complete, expected, asOf = new Date(), error = query.recent ? list.late : undefined } = list
    const rows = list.outline.rows ?? list.rows
    const stale = error ? toProblem(error) : undefined
    if (stale && list.outline.rows) stale.detail += ` ${driverOf(kind).outline?.why}`
    if (error && !isForeseen(error)) this.#log.error({ err: error, kind }, 'list could not be refreshed')
    return {
      ...queryRows(rows, query, terms),
      complete,
      progress: complete
        ? undefined
        : { loaded: rows.size, expected: expected && expected >= rows.size ? expected : undefined },
      asOf: asOf.toISOString(),
      stale,
    }
  }

  /** Every row that matches, in order. It waits for the whole list, and throws rather than give a part or an old one. */
  async rows(viewer: Viewer, kind: string, query: Pick<ListQuery, 'q' | 'sort'>): Promise<Row[]> {
    const [view, list] = await this.#open(viewer, kind, query.q)
    const [terms] = await Promise.all([view.termsOf(list.rows.kind, query.q), list.whole()])
    return findRows(list.rows, query, terms).found.map(({ entry }) => entry.row)
  }

  /** A row that is at hand, without asking the cloud. */
  peek(viewer: Viewer, kind: string, id: string): Row | undefined {
    return driverOf(kind).kind.concealed
      ? undefined
      : this.#views.get(keyOf(viewer))?.lists.get(kind)?.rows.get(id)
  }

  /** An answer that all tabs of the login share. */
  share(viewer: Viewer, reading: Reading, anew = false): Promise<unknown> {
    const read = this.#viewOf(viewer).readOf(reading)
    if (anew) read.touch()
    return read.get()
  }

  /** Keeps these fresh, and reports on them and on the scope's operations, until the result is called. */
  subscribe(viewer: Viewer, watched: Watched[], listener: (event: ScopeEvent) => void): () => void {
    const view = this.#viewOf(viewer)
    // An unknown kind must throw before anything is watched.
    for (const each of watched) if ('kind' in each) driverOf(each.kind)
    const stops = watched.flatMap((each) =>
      'kind' in each ? view.watch(each.kind, each.q, each.shown) : view.readOf(each).poller.watch(),
    )
    view.listeners.add(listener)
    const leave = () => {
      view.listeners.delete(listener)
      for (const stop of stops) stop()
    }
    if (this.#countWatched(viewer.loginId) <= MOST_WATCHED) return leave
    leave()
    throw new ProblemError(
      'rateLimited',
      `One login may watch ${MOST_WATCHED} lists and resources at a time.`,
    )
  }

  /** Tells everyone in an operation's scope of its progress, and that `change` may have altered its resources. */
  announce(operation: StoredOperation, change?: PlannedChange): void {
    const result = operation.progress.results.find(({ key }) => key === change?.key)
    const altered = change
      ? [{ kind: change.kind, id: change.id ?? undefined }, ...(result ? [result] : []), ...change.touches]
      : []
    for (const view of this.#views.values()) {
      const { scope, userId } = view.viewer
      if (scope.cloud !== operation.scope.cloud || scope.region !== operation.scope.region) continue
      const inScope = sameScope(scope, operation.scope)
      // A key pair or a flavor also shows in other projects.
      const visible = altered.filter(
        ({ kind }) => inScope || driverOf(kind).kind.owner === 'cloud' || userId === operation.author.id,
      )
      // An operation has side effects on other kinds too: a deleted instance frees its ports, volumes and addresses.
      if (inScope && isFinished(operation.progress.status)) {
        for (const { rows } of view.lists.values()) visible.push({ kind: rows.kind.name, id: undefined })
        for (const read of view.reads.values()) read.touch()
      }
      for (const { kind, id } of visible) view.touch(kind, id)
      if (view.listeners.size === 0) continue
      for (const kind of new Set(visible.map((each) => each.kind))) view.tell({ type: 'list', kind })
      if (inScope && (userId === operation.author.id || !isConcealed(operation)))
        view.tell({ type: 'operation', operation: toOperation(operation, userId) })
    }
  }

  /** Drops a login's rows and ends its streams. */
  forget(loginId: string): void {
    for (const [key, view] of this.#views) {
      if (view.viewer.loginId !== loginId) continue
      this.#views.delete(key)
      view.tell({ type: 'signedOut' })
    }
  }

  /** Drops what is idle and, past the cap, what nobody watches, least recently used first. Returns whether the rest fits. */
  evict(): boolean {
    const all = [...this.#views.values()]
      .flatMap(({ lists, reads }) => [lists, reads])
      .flatMap((home) => [...home].map(([key, { poller, bytes }]) => ({ home, key, poller, bytes })))
    let excess = all.reduce((sum, { bytes }) => sum + bytes, 0) - this.#capMb * MB
    for (const { home, key, poller, bytes } of all.sort((a, b) => a.poller.lastUsed - b.poller.lastUsed)) {
      if (excess <= 0 && Date.now() - poller.lastUsed < IDLE_MS) break
      if (poller.isWatched || poller.isRunning) continue
      home.delete(key)
      excess -= bytes
    }
    for (const [key, { lists, reads, listeners }] of this.#views)
      if (lists.size + reads.size + listeners.size === 0) this.#views.delete(key)
    return excess <= 0
  }

  #countWatched(loginId: string): number {
    return [...this.#views.values()]
      .filter(({ viewer }) => viewer.loginId === loginId)
      .flatMap(({ lists, reads }) => [...lists.values(), ...reads.values()])
      .filter(({ poller }) => poller.isWatched).length
  }

  #lackOfRoom(): ProblemError | undefined {
    if (this.evict()) return undefined
    return new ProblemError(
      'inventoryFull',
      `The lists in use fill the ${this.#capMb} MB that Sextant may keep, so this one is cut short. Its operator can raise --inventory-mb.`,
    )
  }

  async #open(viewer: Viewer, kind: string, q?: string): Promise<[View, LiveList]> {
    // Rows that were read before a role was taken away must not outlast it.
    if (driverOf(kind).kind.concealed) requireAdmin(await viewer.context())
    const view = this.#viewOf(viewer)
    return [view, view.listOf(kind, q)]
  }

  #viewOf(viewer: Viewer): View {
    const view = this.#views.get(keyOf(viewer)) ?? new View(viewer, () => this.#lackOfRoom())
    this.#views.set(keyOf(viewer), view)
    return view
  }
}
