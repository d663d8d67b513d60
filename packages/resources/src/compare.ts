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
export function own(map: unknown, key: string): unknown {
  return isObject(map) && Object.hasOwn(map, key) ? map[key] : undefined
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

/** Unless `exact`, a block fits when the fields that it declares do, and the cloud may fill in the rest. */
function fitsShape(shape: Shape, wanted: unknown, present: unknown, exact: boolean): boolean {
  if (shape.type !== 'object' || !isObject(wanted) || !isObject(present)) return deepEqual(wanted, present)
  return shape.fields.every(
    (each) =>
      each.nameOf !== undefined ||
      (wanted[each.name] === undefined && !exact && each.effect !== 'local') ||
      fits(each, wanted[each.name], present[each.name], exact),
  )
}

export function fits(target: Field, wanted: unknown, present: unknown, inExactBlock = false): boolean {
  // Where the present value is the tracked one, no cloud has filled anything in.
  const exact =
    inExactBlock || target.exact === true || target.unreadable === true || target.effect === 'local'
  const { shape } = target
  if (shape.type === 'object' && exact) return fitsShape(shape, wanted ?? {}, present ?? {}, exact)
  const [want, have] = [wanted ?? target.default, present ?? target.default]
  if (isEmpty(want) || isEmpty(have)) return isEmpty(want) && isEmpty(have)
  if (shape.type !== 'list' || !Array.isArray(want) || !Array.isArray(have))
    return fitsShape(shape, want, have, exact)

  const fitsItem = (a: unknown, b: unknown) => fitsShape(shape.item, a, b, exact)
  if (target.unordered && (exact || shape.item.type !== 'object')) {
    return (
      want.every((a) => have.some((b) => fitsItem(a, b))) &&
      have.every((b) => want.some((a) => fitsItem(a, b)))
    )
  }
  if (want.length !== have.length) return false
  return target.unordered
    ? !pairItems(want, have, fitsItem).includes(-1)
    : want.every((item, index) => fitsItem(item, have[index]))
}

export function includesEqual(list: unknown, item: unknown): boolean {
  return Array.isArray(list) && list.some((each) => deepEqual(each, item))
}
