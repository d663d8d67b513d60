import { ConfigError } from '../errors.ts'

export type Mapping = Record<string, unknown>

export function isMapping(value: unknown): value is Mapping {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

/** Gives keys one spelling and drops those left blank. Goes only as deep as settings do: YAML can be circular. */
export function normalise(mapping: Mapping, depth = 1): Mapping {
  return Object.fromEntries(
    Object.entries(mapping)
      .filter(([, value]) => value !== null && value !== '')
      .map(([key, value]) => [
        key.trim().toLowerCase().replaceAll('-', '_'),
        depth > 0 && isMapping(value) ? normalise(value, depth - 1) : value,
      ]),
  )
}

/** Lays one cloud's settings over another's. */
export function overlay(under: Mapping, over: Mapping): Mapping {
  const both = isMapping(under.auth) && isMapping(over.auth) && { auth: { ...under.auth, ...over.auth } }
  return { ...under, ...over, ...both }
}

/** Typed access to one cloud's settings. Its errors name the key and never the value. */
export class Settings {
  readonly values: Mapping

  constructor(values: Mapping) {
    const { auth = {} } = values
    if (!isMapping(auth)) throw new ConfigError('auth must hold keys such as auth_url')
    // The CLI takes a key from either level.
    this.values = { ...values, ...auth }
  }

  /** The first of these keys that is set, exactly as written. */
  secret(...keys: string[]): string | undefined {
    const key = keys.find((candidate) => this.values[candidate] !== undefined)
    const value = key && this.values[key]
    if (value === undefined || typeof value === 'string') return value
    throw new ConfigError(
      `${key} must be one value, not a list or a mapping; quote it if it starts with [ or {`,
    )
  }

  text(...keys: string[]): string | undefined {
    return this.secret(...keys)?.trim() || undefined
  }

  flag(key: string): boolean | undefined {
    const value = this.text(key)
    if (value === undefined) return undefined
    if (/^(true|yes|on|y|1)$/i.test(value)) return true
    if (/^(false|no|off|n|0)$/i.test(value)) return false
    throw new ConfigError(`${key} must be true or false`)
  }
}
