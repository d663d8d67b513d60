import type { Context } from '../context.ts'
import type { Driver } from '../driver.ts'
import { type Placed, Rows } from './rows.ts'

/** A list that has not begun by now may well be waiting for another service. */
const HEAD_START_MS = 500
const FRESH_MS = 30_000
const TOLD = ['id', 'name', 'status']

/** For any other field they keep the cloud's order, so that rows stay in place when the real ones come. */
class OutlineRows extends Rows {
  readonly ranks = new Map<string, number>()

  override inOrder(field: string, direction: number): Placed[] {
    if (TOLD.includes(field)) return super.inOrder(field, direction)
    const rankOf = ({ entry }: Placed) => this.ranks.get(entry.row.id) ?? 0
    return super.inOrder('id', 1).toSorted((a, b) => rankOf(a) - rankOf(b))
  }
}

/** Names and statuses, for the page alone, while a list cannot give its first rows. */
export class Outline {
  rows?: Rows
  readonly #driver: Driver
  readonly #onChange: () => void
  #nextAt = 0
  #isWanted = true

  constructor(driver: Driver, onChange: () => void) {
    this.#driver = driver
    this.#onChange = onChange
  }

  /** To be called as the list begins to read. */
  backUp(ctx: Context): void {
    if (!this.#driver.outline || !this.#isWanted || Date.now() < this.#nextAt) return
    this.#nextAt = Infinity
    const read = () =>
      this.#read(ctx)
        // The list's own failure is the one to tell.
        .catch(() => undefined)
        .finally(() => (this.#nextAt = Date.now() + FRESH_MS))
    setTimeout(() => void read(), HEAD_START_MS).unref()
  }

  drop(): void {
    this.#isWanted = false
    this.rows = undefined
  }

  async #read(ctx: Context): Promise<void> {
    if (!this.#isWanted) return
    const rows = new OutlineRows(this.#driver.kind)
    for await (const page of this.#driver.outline?.read(ctx) ?? []) {
      if (!this.#isWanted) return
      for (const row of page) {
        if (!rows.ranks.has(row.id)) rows.ranks.set(row.id, rows.ranks.size)
        rows.put(row)
      }
      if ((this.rows ??= rows) === rows) this.#onChange()
    }
    if (!this.#isWanted) return
    this.rows = rows
    this.#onChange()
  }
}
