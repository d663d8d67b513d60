import { z } from 'zod'

import type { CloudConfig, EndpointConfig } from './config.ts'
import { SERVICE_NAMES, SERVICES, type ServiceName } from './services.ts'

export interface CatalogEntry {
  type: string
  endpoints: { interface: string; region?: string; url: string }[]
}

const endpointSchema = z
  .object({
    interface: z.string(),
    region_id: z.string().nullish(),
    region: z.string().nullish(),
    url: z.string(),
  })
  .transform((e) => ({ interface: e.interface, region: e.region_id || e.region || undefined, url: e.url }))

/** Keeps only the services that this client speaks to: tokens are stored, and catalogs can be long. */
export const catalogSchema: z.ZodType<CatalogEntry[]> = z
  .array(z.object({ type: z.string().nullish(), endpoints: z.array(endpointSchema).default([]) }))
  .transform((entries) =>
    entries.flatMap(({ type, endpoints }) =>
      type && SERVICE_NAMES.some((name) => SERVICES[name].types.includes(type)) ? [{ type, endpoints }] : [],
    ),
  )

export interface Endpoint {
  /** What request paths are appended to. */
  base: string
  /** The base without its project id. */
  versioned: string
  /** The address above the version. */
  root: string
}

/** Stands in when neither the catalog nor the configuration names a region. */
const UNNAMED_REGION = 'default'

const sameRegion = (a: string, b: string) => a.toLowerCase() === b.toLowerCase()

function settingsFor(config: CloudConfig, region: string): EndpointConfig {
  return config.regionEndpoints.find((entry) => sameRegion(entry.region, region))?.endpoints ?? config
}

function toEndpoint(service: ServiceName, address: string, projectId: string): Endpoint | undefined {
  const filled = address.trim().replace(/[%$]\((project|tenant)_id\)s|\{(project|tenant)_id\}/g, projectId)
  if (!/^https?:/i.test(filled) || !URL.canParse(filled)) return undefined
  const url = new URL(filled)
  const segments = url.pathname.split('/').filter(Boolean)

  // An override may have been written for one project, while the console moves between them.
  const last = segments.at(-1) ?? ''
  const hadProject = last === projectId || /^[\da-f]{32}$/.test(last)
  if (hadProject) segments.pop()

  const { api } = SERVICES[service]
  const given = /^v\d+(\.\d+)?$/.test(segments.at(-1) ?? '') ? segments.pop() : undefined
  const version = given && given.split('.')[0] === api.split('.')[0] ? given : api
  const root = [url.origin, ...segments].join('/')
  const versioned = version ? `${root}/${version}` : root
  const needsProject = hadProject || service === 'orchestration' || (service === 'volume' && !given)
  return { root, versioned, base: needsProject ? `${versioned}/${encodeURIComponent(projectId)}` : versioned }
}

export function findEndpoint(
  config: CloudConfig,
  catalog: CatalogEntry[],
  where: { service: ServiceName; region: string; projectId: string },
): Endpoint | undefined {
  const { service, region, projectId } = where
  const settings = settingsFor(config, region)
  // Keystone is known to answer at the address used to sign in; the catalog's may be an internal one.
  const fixed = settings.endpointOverrides[service] ?? (service === 'identity' ? config.authUrl : undefined)
  if (fixed)
    return toEndpoint(service, fixed.replaceAll('{region_name}', encodeURIComponent(region)), projectId)

  const wanted = settings.serviceInterfaces[service] ?? settings.interface
  const offered = SERVICES[service].types
    .flatMap((type) => catalog.filter((entry) => entry.type === type))
    .flatMap((entry) => entry.endpoints)
    .filter((endpoint) => endpoint.interface === wanted)
  const match = offered.find((e) => e.region === region) ?? offered.find((e) => e.region === undefined)
  return match && toEndpoint(service, match.url, projectId)
}

export function regionsOf(config: CloudConfig, catalog: CatalogEntry[]): string[] {
  const named = (entries: CatalogEntry[]) =>
    [...new Set(entries.flatMap((entry) => entry.endpoints.flatMap((e) => e.region ?? [])))].sort()
  // A region with nothing but Keystone in it has nothing to show, unless it is all there is.
  const working = named(catalog.filter((entry) => entry.type !== 'identity'))
  const offered = working.length > 0 ? working : named(catalog)

  if (config.regions.length === 0) return offered.length > 0 ? offered : [UNNAMED_REGION]
  const usable = config.regions.flatMap((region) => {
    const listed = offered.includes(region) ? region : offered.find((other) => sameRegion(other, region))
    const overridden = Object.keys(settingsFor(config, region).endpointOverrides).length > 0
    return listed ?? (overridden || offered.length === 0 ? region : [])
  })
  return [...new Set(usable)]
}
