/** Values that wait for another change's output. */
import { isObject, type Path } from '@sextant/resources'

import type { Deferred } from './store.ts'

/** A checked `$ref`. Being a class, it cannot be mistaken for a user's map that has such a key. */
export class Pending {
  readonly $ref: string
  readonly output: string
  readonly #name: string

  constructor(key: string, output: string, name: string) {
    this.$ref = key
    this.output = output
    this.#name = name
  }

  /** The name of the resource that a value stands for, if that is yet to be made. */
  static nameOf(value: unknown): string | undefined {
    return value instanceof Pending ? value.#name : undefined
  }
}

export function defer<T>(value: T): Deferred<T> {
  const holes: Deferred<T>['holes'] = []
  const visit = (item: unknown, path: (string | number)[]): void => {
    if (item instanceof Pending) holes.push({ path, key: item.$ref, output: item.output })
    else if (Array.isArray(item)) item.forEach((each, index) => visit(each, [...path, index]))
    else if (isObject(item)) for (const [name, each] of Object.entries(item)) visit(each, [...path, name])
  }
  visit(value, [])
  return { value, holes }
}

export function withValueAt(root: unknown, [head, ...rest]: Path, value: unknown): unknown {
  if (head === undefined) return value
  if (Array.isArray(root))
    return root.map((item: unknown, index) =>
      String(index) === String(head) ? withValueAt(item, rest, value) : item,
    )
  return isObject(root) ? { ...root, [head]: withValueAt(root[head], rest, value) } : root
}

export async function fill<T>(
  deferred: Deferred<T>,
  outputOf: (key: string, output: string) => Promise<unknown>,
): Promise<T> {
  let filled: unknown = deferred.value
  for (const { path, key, output } of deferred.holes)
    filled = withValueAt(filled, path, await outputOf(key, output))
  return filled as T
}
