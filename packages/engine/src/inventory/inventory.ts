import { isFinished, type ListQuery, type ResourceList, type ScopeEvent } from '@sextant/resources'

import { isConcealed } from '../concealment.ts'
import { type Context, requireAdmin, sameScope } from '../context.ts'
import { driverOf } from '../drivers/registry.ts'
import { isForeseen, type Log, toProblem } from '../problem.ts'
import type { PlannedChange, Scope, StoredOperation } from '../store.ts'
import { toOperation } from '../views.ts'
import { LiveList } from './live-list.ts'
import { queryRows } from './query.ts'

/** One login in one scope. Rows are never shared between two of these. */
export interface Viewer {
  loginId: string
  userId: string
  scope: Scope
  /** Gives a context whose token has been checked lately, or throws. */
  context(this: void): Promise<Context>
}

interface View {
  viewer: Viewer
  lists: Map<string, LiveList>
  listeners: Set<(event: ScopeEvent) => void>
}

/** Past this, the lists that nobody watches are dropped, least recently used first. */
const MAX_ROWS = 250_000
const IDLE_MS = 10 * 60_000

/** The lists that people are looking at, and the events that tell their pages to look again. */
export class Inventory {
  readonly #views = new Map<string, View>()
  readonly #log: Log

  constructor(log: Log) {
    this.#log = log
  }

  async list(viewer: Viewer, kind: string, query: ListQuery): Promise<ResourceList> {
    // Rows that were read before a role was taken away must not outlast it.
    if (driverOf(kind).kind.concealed) requireAdmin(await viewer.context())
    const list = this.#listOf(this.#viewOf(viewer), kind)
    await list.ready()
    const { complete, asOf = new Date(), error } = list
    if (error && !isForeseen(error)) this.#log.error({ err: error, kind }, 'list could not be refreshed')
    const page = queryRows(list.driver.kind, [...list.rows.values()], query)
    return { ...page, complete, asOf: asOf.toISOString(), stale: error ? toProblem(error) : undefined }
  }

  /** Keeps these kinds fresh, and reports on them and on the scope's operations, until the result is called. */
  subscribe(viewer: Viewer, kinds: string[], listener: (event: ScopeEvent) => void): () => void {
    const view = this.#viewOf(viewer)
    const stops = kinds.map((kind) => this.#listOf(view, kind)).map((list) => list.watch())
    view.listeners.add(listener)
    return () => {
      view.listeners.delete(listener)
      for (const stop of stops) stop()
    }
  }

  /** Tells everyone in an operation's scope of its progress, and that `change` may have altered its resources. */
  announce(operation: StoredOperation, change?: PlannedChange): void {
    const result = operation.progress.results.find(({ key }) => key === change?.key)
    const altered = change
      ? [{ kind: change.kind, id: change.id ?? undefined }, ...(result ? [result] : []), ...change.touches]
      : []
    for (const { viewer, lists, listeners } of this.#views.values()) {
      if (viewer.scope.cloud !== operation.scope.cloud || viewer.scope.region !== operation.scope.region)
        continue
      const inScope = sameScope(viewer.scope, operation.scope)
      // A key pair or a flavor also shows in other projects.
      const visible = altered.filter(
        ({ kind }) =>
          inScope || driverOf(kind).kind.owner === 'cloud' || viewer.userId === operation.author.id,
      )
      // An operation has side effects on other kinds too: a deleted instance frees its ports, volumes and addresses.
      if (inScope && isFinished(operation.progress.status))
        visible.push(...[...lists.keys()].map((kind) => ({ kind, id: undefined })))
      for (const { kind, id } of visible) lists.get(kind)?.touch(id)
      if (listeners.size === 0) continue
      const events: ScopeEvent[] = [...new Set(visible.map(({ kind }) => kind))].map((kind) => ({
        type: 'list',
        kind,
      }))
      if (inScope && (viewer.userId === operation.author.id || !isConcealed(operation)))
        events.push({ type: 'operation', operation: toOperation(operation, viewer.userId) })
      for (const event of events) for (const listener of listeners) listener(event)
    }
  }

  /** Drops a login's rows and ends its streams. */
  forget(loginId: string): void {
    for (const [key, { viewer, listeners }] of this.#views) {
      if (viewer.loginId !== loginId) continue
      this.#views.delete(key)
      for (const listener of listeners) listener({ type: 'signedOut' })
    }
  }

  evict(): void {
    const all = [...this.#views.values()].flatMap(({ lists }) =>
      [...lists].map(([kind, list]) => ({ lists, kind, list })),
    )
    let rows = all.reduce((sum, { list }) => sum + list.rows.size, 0)
    for (const { lists, kind, list } of all.toSorted((a, b) => a.list.lastUsed - b.list.lastUsed)) {
      if (list.isWatched || (rows <= MAX_ROWS && Date.now() - list.lastUsed < IDLE_MS)) continue
      lists.delete(kind)
      rows -= list.rows.size
    }
    for (const [key, { lists, listeners }] of this.#views)
      if (lists.size + listeners.size === 0) this.#views.delete(key)
  }

  #viewOf(viewer: Viewer): View {
    const key = JSON.stringify([viewer.loginId, viewer.scope.projectId, viewer.scope.region])
    const view = this.#views.get(key) ?? { viewer, lists: new Map(), listeners: new Set() }
    this.#views.set(key, view)
    return view
  }

  #listOf({ viewer, lists, listeners }: View, kind: string): LiveList {
    const tell = () => listeners.forEach((listener) => listener({ type: 'list', kind }))
    const list = lists.get(kind) ?? new LiveList(driverOf(kind), viewer.context, tell)
    lists.set(kind, list)
    return list
  }
}
