import type { Credentials, ProjectReference, UserReference } from '../config.ts'
import { ConfigError } from '../errors.ts'
import type { Settings } from './settings.ts'

function readDomain(settings: Settings, of: 'user' | 'project'): { name?: string; id?: string } | undefined {
  return [
    { name: settings.text(`${of}_domain_name`), id: settings.text(`${of}_domain_id`) },
    { name: settings.text('domain_name'), id: settings.text('domain_id') },
    { name: settings.text('default_domain_name'), id: settings.text('default_domain_id', 'default_domain') },
  ].find((level) => level.name || level.id)
}

export function readUserDomain(settings: Settings): Pick<UserReference, 'userDomain' | 'userDomainId'> {
  const domain = readDomain(settings, 'user')
  return domain ? { userDomain: domain.name, userDomainId: domain.id } : {}
}

export function readProject(settings: Settings): ProjectReference | undefined {
  const id = settings.text('project_id', 'tenant_id')
  const name = settings.text('project_name', 'tenant_name')
  if (id) return { id }
  const domain = readDomain(settings, 'project')
  return name
    ? { name, domain: domain?.id ? { id: domain.id } : { name: domain?.name ?? 'Default' } }
    : undefined
}

export class MissingSetting extends ConfigError {
  readonly key: string

  constructor(key: string) {
    super(`auth.${key} is missing`)
    this.key = key
  }
}

function required(value: string | undefined, key: string): string {
  if (value === undefined) throw new MissingSetting(key)
  return value
}

function readUser(settings: Settings): UserReference {
  const userId = settings.text('user_id')
  const username = required(settings.text('username', 'user_name') ?? userId, 'username')
  return { username, userId, ...readUserDomain(settings) }
}

function impliedType(settings: Settings): string {
  if (settings.secret('password')) return 'password'
  if (settings.secret('application_credential_secret')) return 'applicationcredential'
  return settings.secret('token') ? 'token' : 'password'
}

export function readCredentials(settings: Settings): Credentials {
  const type = settings.text('auth_type') ?? impliedType(settings)
  switch (type.toLowerCase().replace(/^v3|[-_]/g, '')) {
    case 'password':
    case 'multifactor':
      return {
        method: 'password',
        ...readUser(settings),
        password: required(settings.secret('password'), 'password'),
        passcode: settings.text('passcode'),
      }
    case 'applicationcredential': {
      const method = 'applicationCredential'
      const secret = required(
        settings.secret('application_credential_secret'),
        'application_credential_secret',
      )
      const id = settings.text('application_credential_id')
      const name = settings.text('application_credential_name')
      if (name && !id) return { method, name, secret, ...readUser(settings) }
      return { method, id: required(id, 'application_credential_id'), secret }
    }
    case 'token':
      return { method: 'token', token: required(settings.text('token'), 'token') }
    default:
      throw new ConfigError(
        `auth_type ${JSON.stringify(type)} is not supported; use password, v3applicationcredential or token`,
      )
  }
}
