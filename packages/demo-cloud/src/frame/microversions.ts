import type { Cloud } from '../cloud.ts'
import { fail } from './errors.ts'

export interface Microversions {
  /** The word before the version in `OpenStack-API-Version`. */
  label: string
  major: number
  max(cloud: Cloud): number
  legacyHeader?: string
  /** The status of a call that is newer than the version asked for. */
  tooOldStatus: number
}

export function negotiate(rules: Microversions, max: number, header: (name: string) => string | undefined) {
  const { label, major, legacyHeader } = rules
  const offers = (header('OpenStack-API-Version') ?? '').split(',').map((offer) => offer.trim().split(/\s+/))
  const standard = offers.findLast(([service]) => service?.toLowerCase() === label)?.[1]
  const asked = standard ?? (legacyHeader && header(legacyHeader)) ?? `${major}.1`

  const parts =
    /^([1-9]\d*)\.(0|[1-9]\d*)$/.exec(asked === 'latest' ? `${major}.${max}` : asked) ??
    fail(400, `API Version String ${asked} is of invalid format. Must be of format MajorNum.MinorNum.`)
  const version = Number(parts[2])
  if (Number(parts[1]) !== major || version < 1 || version > max) {
    fail(
      406,
      `Version ${asked} is not supported by the API. Minimum is ${major}.1 and maximum is ${major}.${max}.`,
      'VersionNotSupported',
    )
  }

  const headers: Record<string, string> = { 'OpenStack-API-Version': `${label} ${major}.${version}` }
  if (legacyHeader) headers[legacyHeader] = `${major}.${version}`
  return { version, headers }
}
