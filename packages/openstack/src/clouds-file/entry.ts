import {
  checkUrl,
  cloudAt,
  type CloudConfig,
  type EndpointConfig,
  type EndpointInterface,
} from '../config.ts'
import { ConfigError } from '../errors.ts'
import { SERVICE_NAMES, SERVICES } from '../services.ts'
import { readUserDomain } from './credentials.ts'
import { isMapping, normalise, Settings } from './settings.ts'

function readInterface(settings: Settings, prefix: string): EndpointInterface | undefined {
  for (const key of [`${prefix}interface`, `${prefix}endpoint_type`]) {
    const value = settings.text(key)?.toLowerCase().replace(/url$/, '')
    if (value === 'public' || value === 'internal' || value === 'admin') return value
    if (value !== undefined) throw new ConfigError(`${key} must be public, internal or admin`)
  }
  return undefined
}

function readEndpoints(settings: Settings): EndpointConfig {
  const endpoints: EndpointConfig = {
    interface: readInterface(settings, '') ?? 'public',
    serviceInterfaces: {},
    endpointOverrides: {},
  }
  for (const service of SERVICE_NAMES) {
    for (const type of SERVICES[service].types) {
      const prefix = `${type.replaceAll('-', '_')}_`
      const chosen = readInterface(settings, prefix)
      if (chosen) endpoints.serviceInterfaces[service] ??= chosen
      const key = `${prefix}endpoint_override`
      const address = settings.text(key)
      if (address) endpoints.endpointOverrides[service] ??= checkUrl(key, address)
    }
  }
  return endpoints
}

function readRegions(settings: Settings): Pick<CloudConfig, 'regions' | 'regionEndpoints'> {
  const regionEndpoints: CloudConfig['regionEndpoints'] = []
  const listed = [settings.values.regions ?? []].flat().map((item: unknown) => {
    const { name, values } = isMapping(item) ? normalise(item) : { name: item, values: undefined }
    const region = typeof name === 'string' && name.trim()
    if (!region) throw new ConfigError('each of regions must be a name, or a mapping that has a name')
    if (isMapping(values)) {
      regionEndpoints.push({
        region,
        endpoints: readEndpoints(new Settings({ ...settings.values, ...values })),
      })
    }
    return region
  })
  const preferred = settings.text('region_name')?.split(',') ?? []
  const regions = [...preferred.map((region) => region.trim()).filter(Boolean), ...listed]
  return { regions: [...new Set(regions)], regionEndpoints }
}

function readAuthUrl(settings: Settings, region: string | undefined): string {
  const address = settings.text('auth_url')
  if (!address) {
    const hint = settings.text('profile', 'cloud') ? ', and a profile cannot stand in for it' : ''
    throw new ConfigError(`auth.auth_url is missing${hint}`)
  }
  if (region === undefined && address.includes('{region_name}')) {
    throw new ConfigError('auth.auth_url holds {region_name}, but region_name is missing')
  }
  return address.replaceAll('{region_name}', encodeURIComponent(region ?? ''))
}

/** Everything about one cloud that needs no file and is no secret. */
export function readEntry(name: string, settings: Settings): CloudConfig {
  const regions = readRegions(settings)
  const project = {
    id: settings.text('project_id', 'tenant_id'),
    name: settings.text('project_name', 'tenant_name'),
  }
  return {
    ...cloudAt(name, readAuthUrl(settings, regions.regions[0])),
    ...readEndpoints(settings),
    ...regions,
    ...readUserDomain(settings),
    defaultProject: project.id || project.name ? project : undefined,
  }
}
