/** Whether a wanted value is already in place. Both sides have their references resolved. */
import type { Field, Shape } from './field.ts'
import { isObject } from './values.ts'

/** Equality of JSON values, whatever the order of their keys. */
export function deepEqual(a: unknown, b: unknown): boolean {
  if (Array.isArray(a) && Array.isArray(b)) {
    return a.length === b.length && a.every((item, index) => deepEqual(item, b[index]))
  }
  if (!isObject(a) || !isObject(b)) return a === b
  return [...new Set([...Object.keys(a), ...Object.keys(b)])].every((key) =>
    deepEqual(own(a, key), own(b, key)),
  )
}

/** Users choose map keys, and `constructor` is a fine one. */
function own(map: Record<string, unknown>, key: string): unknown {
  return Object.hasOwn(map, key) ? map[key] : undefined
}

export function isEmpty(value: unknown): boolean {
  if (value === undefined || value === null || value === '') return true
  return typeof value === 'object' && Object.keys(value).length === 0
}

/**
 * Pairs as many wanted items as possible with a present item each, and gives that item's index or -1.
 * Taking the first fit would not do: a loose item could use up the only fit of a precise one.
 */
export function pairItems<W, P>(
  wanted: W[],
  present: P[],
  fits: (wanted: W, present: P) => boolean,
): number[] {
  const holders = new Map<number, { index: number; item: W }>()
  const place = (index: number, item: W, tried: Set<number>): boolean => {
    const spots = present.flatMap((candidate, spot) => (fits(item, candidate) ? [spot] : []))
    const spot =
      spots.find((each) => !holders.has(each)) ??
      spots.find((each) => {
        const holder = holders.get(each)
        if (!holder || tried.has(each)) return false
        tried.add(each)
        return place(holder.index, holder.item, tried)
      })
    if (spot !== undefined) holders.set(spot, { index, item })
    return spot !== undefined
  }
  wanted.forEach((item, index) => place(index, item, new Set()))
  const pairs = wanted.map(() => -1)
  for (const [spot, { index }] of holders) pairs[index] = spot
  return pairs
}

/** A block fits when the fields that it declares do; the cloud may fill in the rest. */
export function fitsShape(shape: Shape, wanted: unknown, present: unknown): boolean {
  if (shape.type !== 'object' || !isObject(wanted) || !isObject(present)) return deepEqual(wanted, present)
  return shape.fields.every(
    (each) =>
      each.nameOf !== undefined ||
      wanted[each.name] === undefined ||
      fits(each, wanted[each.name], present[each.name]),
  )
}

export function fits(target: Field, wanted: unknown, present: unknown): boolean {
  const [want, have] = [wanted ?? target.default, present ?? target.default]
  if (isEmpty(want) || isEmpty(have)) return isEmpty(want) && isEmpty(have)
  const { shape } = target
  if (shape.type !== 'list' || !Array.isArray(want) || !Array.isArray(have))
    return fitsShape(shape, want, have)

  const fitsItem = (a: unknown, b: unknown) => fitsShape(shape.item, a, b)
  if (target.unordered && shape.item.type !== 'object') {
    return want.every((item) => have.includes(item)) && have.every((item) => want.includes(item))
  }
  if (want.length !== have.length) return false
  return target.unordered
    ? !pairItems(want, have, fitsItem).includes(-1)
    : want.every((item, index) => fitsItem(item, have[index]))
}
