import { isObject } from '@sextant/resources'

/** An input or output that is declared as a map, which may be absent. */
export function textsOf(map: unknown): Record<string, string> {
  const entries = isObject(map) ? Object.entries(map) : []
  return Object.fromEntries(
    entries.map(([key, value]) => [key, typeof value === 'string' ? value : JSON.stringify(value)]),
  )
}
