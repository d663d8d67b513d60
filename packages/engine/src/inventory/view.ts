/** All that is kept in memory for one login in one scope. */
import { type Kind, parseSearch, type Row, type ScopeEvent, type Term } from '@sextant/resources'

import type { Context } from '../context.ts'
import type { Driver } from '../driver.ts'
import { driverOf } from '../drivers/registry.ts'
import { isUuid } from '../drivers/wire.ts'
import type { Scope } from '../store.ts'
import { LiveList, type Surroundings } from './live-list.ts'
import { type Reading, SharedRead } from './shared-read.ts'

/** One login in one scope. Rows are never shared between two of these. */
export interface Viewer {
  loginId: string
  userId: string
  scope: Scope
  /** Gives a context whose token has been checked lately, or throws. */
  context(this: void): Promise<Context>
}

/** A list that is older than this knows no better than the one it would amend. */
const AMENDS_MS = 30_000

export class View {
  readonly viewer: Viewer
  readonly lists = new Map<string, LiveList>()
  readonly reads = new Map<string, SharedRead>()
  readonly listeners = new Set<(event: ScopeEvent) => void>()
  readonly #lackOfRoom: Surroundings['lackOfRoom']

  constructor(viewer: Viewer, lackOfRoom: Surroundings['lackOfRoom']) {
    this.viewer = viewer
    this.#lackOfRoom = lackOfRoom
  }

  tell(event: ScopeEvent): void {
    for (const listener of this.listeners) listener(event)
  }

  /** The list that holds all that `q` can match: the whole kind, unless the cloud can pick out a part. */
  listOf(kind: string, q = ''): LiveList {
    const whole = driverOf(kind)
    const [part] = parseSearch(whole.kind, q).flatMap(({ fields: [field = ''], values, negated }) => {
      const [list, id = ''] = [whole.listBy?.[field], values[0]]
      return list && !negated && isUuid(id) ? { key: `${kind} ${field} ${id}`, list, id } : []
    })
    const key = part?.key ?? kind
    const list =
      this.lists.get(key) ??
      new LiveList(part ? { ...whole, list: (ctx) => part.list(ctx, part.id) } : whole, {
        context: this.viewer.context,
        lackOfRoom: this.#lackOfRoom,
        amendment: () => this.#amendmentOf(whole),
        onChange: () => this.#changed(kind),
      })
    this.lists.set(key, list)
    return list
  }

  /** Keeps a list fresh, with the one that amends it, until the results are called. */
  watch(kind: string, q?: string, shown?: string[]): (() => void)[] {
    const { amendedBy } = driverOf(kind)
    return [this.listOf(kind, q).watch(shown), ...(amendedBy ? this.watch(amendedBy.kind) : [])]
  }

  readOf(reading: Reading): SharedRead {
    const { key } = reading
    const read = this.reads.get(key) ?? new SharedRead(reading, () => this.tell({ type: 'read', key }))
    this.reads.set(key, read)
    return read
  }

  /** Notes that a resource has changed. Without an id: that any of its kind may have. */
  touch(kind: string, id?: string): void {
    for (const list of this.lists.values()) if (list.rows.kind.name === kind) list.touch(id)
    for (const read of this.reads.values()) {
      const { about } = read.reading
      if (about?.kind === kind && about.id === (id ?? about.id)) read.touch()
    }
  }

  /** People filter by an image's name, where a row holds its id. */
  async termsOf(kind: Kind, q = ''): Promise<Term[]> {
    const declared = [...kind.inputFields, ...kind.outputFields]
    const withIds = async (term: Term): Promise<Term> => {
      const { ref } = declared.find(({ name }) => name === term.fields[0]) ?? {}
      if (!ref || ref.by || term.values.every(isUuid) || driverOf(ref.kind).kind.concealed) return term
      const named = this.listOf(ref.kind)
      // Without that list, the value can still match as an id.
      await named.ready(true).catch(() => undefined)
      const rows = named.rows.all().filter(({ name }) => term.values.includes(name.toLowerCase()))
      return { ...term, values: [...term.values, ...rows.map(({ id }) => id.toLowerCase())] }
    }
    return Promise.all(parseSearch(kind, q).map(withIds))
  }

  #amendmentOf({ amendedBy }: Driver): ((row: Row) => Row) | undefined {
    const list = amendedBy && this.lists.get(amendedBy.kind)
    const isFresh = list?.isCurrent && Date.now() - Number(list.asOf) < AMENDS_MS
    return isFresh ? amendedBy?.amend(list.rows.all()) : undefined
  }

  #changed(kind: string): void {
    this.tell({ type: 'list', kind })
    for (const list of this.lists.values())
      if (driverOf(list.rows.kind.name).amendedBy?.kind === kind) list.amend()
  }
}
