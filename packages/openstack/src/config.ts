import { ConfigError } from './errors.ts'
import type { ServiceName } from './services.ts'

export type EndpointInterface = 'public' | 'internal' | 'admin'

export interface UserReference {
  username: string
  /** Identifies the user by itself; name and domain are then ignored. */
  userId?: string
  userDomain?: string
  userDomainId?: string
}

export type Credentials =
  | ({ method: 'password'; password: string; passcode?: string } & UserReference)
  | { method: 'applicationCredential'; id: string; secret: string }
  | ({ method: 'applicationCredential'; name: string; secret: string } & UserReference)
  | { method: 'token'; token: string }

export type ProjectReference = { id: string } | { name: string; domain: { id: string } | { name: string } }

/** `ca`, `cert` and `key` hold PEM text. */
export interface TlsConfig {
  verify: boolean
  ca?: string
  cert?: string
  key?: string
}

export interface EndpointConfig {
  interface: EndpointInterface
  serviceInterfaces: Partial<Record<ServiceName, EndpointInterface>>
  endpointOverrides: Partial<Record<ServiceName, string>>
}

export interface CloudConfig extends EndpointConfig {
  name: string
  /** Ends in `/v3`. */
  authUrl: string
  /** Empty means all that the catalog has. */
  regions: string[]
  /** Regions whose endpoints are chosen differently from the rest of the cloud's. */
  regionEndpoints: { region: string; endpoints: EndpointConfig }[]
  tls: TlsConfig
  /** Where users are looked up who name no domain. */
  userDomain?: string
  userDomainId?: string
  defaultProject?: { id?: string; name?: string }
  credentials?: Credentials
}

/** Checks an endpoint's address and drops its trailing slashes. It is never quoted, as it may hold a password. */
export function checkUrl(key: string, address: string): string {
  const trimmed = address.trim()
  if (!/^https?:\/\/\S+$/i.test(trimmed) || !URL.canParse(trimmed)) {
    throw new ConfigError(`${key} must be a URL that starts with https:// or http://`)
  }
  const url = new URL(trimmed)
  if (url.username || url.password || /[?#]/.test(trimmed)) {
    throw new ConfigError(`${key} must not hold a user, a password, a query or a fragment`)
  }
  return trimmed.replace(/\/+$/, '')
}

export function cloudAt(name: string, authUrl: string): CloudConfig {
  const root = checkUrl('auth_url', authUrl).replace(/(?<!\/)\/v(2\.0|3(\.\d+)?)$/, '')
  return {
    name,
    authUrl: `${root}/v3`,
    regions: [],
    interface: 'public',
    serviceInterfaces: {},
    endpointOverrides: {},
    regionEndpoints: [],
    tls: { verify: true },
  }
}
