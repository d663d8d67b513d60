import { type Inputs, isObject } from '@sextant/resources'

/** A key whose new value is undefined is left out. */
export function mapValues(map: Inputs, change: (value: unknown, key: string) => unknown): Inputs {
  const entries = Object.entries(map).map(([key, value]) => [key, change(value, key)] as const)
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined))
}

/** A copy, in which each value that `is` picks out has been changed, however deep it lies. */
export function mapWhere<T>(
  value: unknown,
  is: (item: unknown) => item is T,
  change: (item: T) => unknown,
): unknown {
  if (is(value)) return change(value)
  const inner = (item: unknown) => mapWhere(item, is, change)
  if (Array.isArray(value)) return value.map(inner).filter((item) => item !== undefined)
  return isObject(value) ? mapValues(value, inner) : value
}
