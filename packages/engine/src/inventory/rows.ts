/** The rows of one list, kept ready to be searched and put in order. */
import { deepEqual, describeStatus, type Kind, type Row } from '@sextant/resources'

import { comparePlaces, leaves, merge, type Place, placeOf } from './order.ts'

/** What a row takes beyond its text, and for each character of it, as measured on instances. */
const ROW_BYTES = 600
const BYTES_PER_CHARACTER = 1.6
const ORDERS_KEPT = 4

export interface Entry {
  row: Row
  /** All that a plain word is looked for in, in lower case. */
  text: string
  bytes: number
  isGone: boolean
}

export interface Placed {
  entry: Entry
  place: Place
}

interface Order {
  sorted: Placed[]
  /** What has come since `sorted` was made. */
  added: Entry[]
  version: number
}

export const bytesOf = (value: unknown): number =>
  ROW_BYTES + Math.round((JSON.stringify(value)?.length ?? 0) * BYTES_PER_CHARACTER)

export function statusWords({ status }: Row): string[] {
  return status === null ? [] : [status, describeStatus(status).label]
}

/** Times, sizes and flags are left out: nearly any digit would match them. */
function searchedFields(kind: Kind): string[] {
  return [...kind.inputFields, ...kind.outputFields]
    .filter(({ format, widget }) => format !== 'time' && format !== 'usage' && widget !== 'publicKey')
    .filter(({ shape }) => shape.type !== 'number' && shape.type !== 'boolean')
    .map(({ name }) => name)
}

export class Rows {
  readonly kind: Kind
  /** Goes up with each change. */
  version = 0
  /** An estimate of the memory that the rows take. */
  bytes = 0
  readonly #searched: string[]
  readonly #entries = new Map<string, Entry>()
  readonly #orders = new Map<string, Order>()

  constructor(kind: Kind) {
    this.kind = kind
    this.#searched = searchedFields(kind)
  }

  get size(): number {
    return this.#entries.size
  }

  get(id: string): Row | undefined {
    return this.#entries.get(id)?.row
  }

  all(): Row[] {
    return Array.from(this.#entries.values(), ({ row }) => row)
  }

  put(row: Row): void {
    if (deepEqual(this.get(row.id), row)) return
    this.delete(row.id)
    const words = [
      row.name,
      row.id,
      ...statusWords(row),
      ...this.#searched.flatMap((name) => leaves(row[name])),
    ]
    const entry = {
      row,
      text: [...new Set(words)].join('\n').toLowerCase(),
      bytes: bytesOf(row),
      isGone: false,
    }
    this.#entries.set(row.id, entry)
    this.bytes += entry.bytes
    this.version += 1
    for (const [key, { added }] of this.#orders) {
      // An order that nobody asks for any more must not hold on to every row that ever was.
      if (added.push(entry) > this.size) this.#orders.delete(key)
    }
  }

  delete(id: string): void {
    const entry = this.#entries.get(id)
    if (!entry) return
    entry.isGone = true
    this.#entries.delete(id)
    this.bytes -= entry.bytes
    this.version += 1
  }

  /** Sorts once. From then on, only the rows that changed are put in their places. */
  inOrder(field: string, direction: number): Placed[] {
    const key = `${direction} ${field}`
    const order = this.#orders.get(key) ?? { sorted: [], added: [...this.#entries.values()], version: -1 }
    this.#orders.delete(key)
    this.#orders.set(key, order)
    for (const oldest of [...this.#orders.keys()].slice(0, -ORDERS_KEPT)) this.#orders.delete(oldest)
    if (order.version === this.version) return order.sorted

    const kept = order.sorted.filter(({ entry }) => !entry.isGone)
    const added = order.added
      .filter(({ isGone }) => !isGone)
      .map((entry) => ({ entry, place: placeOf(entry.row, field) }))
      .sort((a, b) => comparePlaces(a.place, b.place, direction))
    Object.assign(order, { sorted: merge(kept, added, direction), added: [], version: this.version })
    return order.sorted
  }
}
