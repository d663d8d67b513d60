import { SERVICES, type Microversions, type ServiceName } from './services.ts'

export interface VersionRange {
  min?: string
  max?: string
}

export type Versions = Required<VersionRange>

export const VERSION_PATTERN = /^(\d+)\.(\d+)$/

function parse(version: string): [number, number] {
  const match = VERSION_PATTERN.exec(version)
  if (!match) throw new RangeError(`"${version}" is not a microversion such as 2.79.`)
  return [Number(match[1]), Number(match[2])]
}

/** Negative when `a` is older than `b`. 2.100 is newer than 2.99. */
export function compareVersions(a: string, b: string): number {
  const [aMajor, aMinor] = parse(a)
  const [bMajor, bMinor] = parse(b)
  return aMajor - bMajor || aMinor - bMinor
}

const newer = (a: string, b: string) => (compareVersions(a, b) >= 0 ? a : b)
const older = (a: string, b: string) => (compareVersions(a, b) <= 0 ? a : b)

/** The newest version in both ranges. An open-ended call passes the ceiling only as far as it must. */
export function chooseVersion(wanted: VersionRange, offered: Versions, ceiling: string): string | undefined {
  const lowest = newer(wanted.min ?? offered.min, offered.min)
  const highest = older(wanted.max ?? newer(ceiling, lowest), offered.max)
  return compareVersions(lowest, highest) <= 0 ? highest : undefined
}

export function describeRange({ min, max }: VersionRange): string {
  if (min && max) return min === max ? min : `${min} to ${max}`
  return min ? `${min} or later` : `${max} or earlier`
}

export function baseOnly({ base }: Microversions): Versions {
  return { min: base, max: base }
}

export function versionHeaders(service: ServiceName, version: string | undefined): Record<string, string> {
  const name = SERVICES[service].microversions?.header
  if (!name || !version) return {}
  return {
    'openstack-api-version': `${name} ${version}`,
    // Nova before 2.27 knows only this one.
    ...(service === 'compute' && { 'x-openstack-nova-api-version': version }),
  }
}
