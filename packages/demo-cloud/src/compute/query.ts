import { fail } from '../frame/errors.ts'
import type { Call } from '../frame/route.ts'
import { parseTime } from '../frame/time.ts'

function refuse(key: string, text: string, format: string): never {
  fail(400, `Invalid input for query parameters ${key}. Value: ${text}. '${text}' is not a '${format}'`)
}

/** Before 2.75, Nova ignores the keys that it does not know. */
export function refuseUnknownKeys(call: Call, known: string[]): void {
  const unknown = [...call.query.keys()].find((key) => !known.includes(key))
  if (unknown !== undefined && call.version >= 75)
    fail(400, `'${unknown}' does not match any of the regexes: '^_'`)
}

/** Nova hands the pattern to its database, which ignores case. */
export function regexFilter(call: Call, key: string): RegExp | undefined {
  const text = call.query.get(key)
  if (text === null) return undefined
  try {
    return new RegExp(text, 'i')
  } catch {
    refuse(key, text, 'regex')
  }
}

export function timeFilter(call: Call, key: string): number | undefined {
  const text = call.query.get(key)
  if (text === null) return undefined
  const time = parseTime(text)
  return Number.isNaN(time) ? refuse(key, text, 'date-time') : time
}
