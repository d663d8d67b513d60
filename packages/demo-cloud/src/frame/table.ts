export interface Row {
  readonly id: string
}

/** What happened to each id since the seed: its present row, or null if it was deleted. */
export type Changes<T> = [id: string, row: T | null][]

/**
 * Rows in order of insertion. Rows are replaced, never edited, so the table knows what differs from the
 * seed. Only that is saved, which keeps the state file small however many servers were seeded.
 */
export class Table<T extends Row> {
  readonly #rows = new Map<string, Readonly<T>>()
  /** For each changed id, whether the seed has it. */
  #changed: Map<string, boolean> | undefined
  /** Grows with every write. */
  revision = 0

  get(id: string | null | undefined): Readonly<T> | undefined {
    return typeof id === 'string' ? this.#rows.get(id) : undefined
  }

  all(): Readonly<T>[] {
    return [...this.#rows.values()]
  }

  filter(test: (row: Readonly<T>) => boolean): Readonly<T>[] {
    return this.all().filter(test)
  }

  find(test: (row: Readonly<T>) => boolean): Readonly<T> | undefined {
    return this.all().find(test)
  }

  put(row: T): Readonly<T> {
    this.#note(row.id)
    this.#rows.set(row.id, row)
    return row
  }

  update(id: string, patch: Partial<T>): Readonly<T> {
    const row = this.#rows.get(id)
    if (!row) throw new Error(`There is no row ${id} to update.`)
    return this.put({ ...row, ...patch })
  }

  delete(id: string): void {
    if (!this.#rows.has(id)) return
    this.#note(id)
    this.#rows.delete(id)
    if (this.#changed?.get(id) === false) this.#changed.delete(id)
  }

  deleteWhere(test: (row: Readonly<T>) => boolean): void {
    for (const row of this.filter(test)) this.delete(row.id)
  }

  /** Declares the present rows to be the seed, and replays saved changes over them. */
  track(saved: Changes<T> = []): void {
    this.#changed = new Map()
    for (const [id, row] of saved) {
      if (row) this.put(row)
      else this.delete(id)
    }
  }

  changes(): Changes<T> {
    return [...(this.#changed?.keys() ?? [])].map((id) => [id, this.#rows.get(id) ?? null])
  }

  #note(id: string): void {
    this.revision += 1
    if (this.#changed && !this.#changed.has(id)) this.#changed.set(id, this.#rows.has(id))
  }
}
