/** One user's way into one cloud, put together as the OpenStack CLI does: flags over variables over clouds.yaml. */
import { dirname } from 'node:path'

import type { CloudConfig, Credentials, ProjectReference } from '../config.ts'
import { ConfigError } from '../errors.ts'
import { MissingSetting, readCredentials, readProject } from './credentials.ts'
import { readEntry } from './entry.ts'
import { absolute, type Place } from './files.ts'
import { type LoadOptions, placeOf, readFiles, settingsOf } from './load.ts'
import { type Mapping, normalise, Settings } from './settings.ts'
import { readTls } from './tls.ts'

export interface LoginOptions extends Omit<LoadOptions, 'withCredentials'> {
  /** Named as in clouds.yaml. `cloud` names the entry. */
  flags?: Record<string, string>
  askPassword?: () => Promise<string>
}

export interface Login {
  /** Named after its entry in clouds.yaml, if it has one. */
  config: CloudConfig
  credentials: Credentials
  project?: ProjectReference
}

/** Keystone prefers an id to a name, but a name in a flag is meant to beat whatever was set before. */
const DISPLACED: Record<string, string[]> = {
  username: ['user_id'],
  project_name: ['project_id', 'tenant_id'],
  user_domain_name: ['user_domain_id'],
  project_domain_name: ['project_domain_id'],
  application_credential_name: ['application_credential_id'],
}

function readOverrides(flags: Record<string, string>, place: Place): Mapping {
  // An openrc file with Windows line ends leaves a carriage return on each value.
  const variables = Object.entries(place.env).flatMap(([name, value]) =>
    name.startsWith('OS_') && name !== 'OS_AUTH' ? [[name.slice(3), value?.replace(/\r$/, '') ?? '']] : [],
  )
  const given = normalise(flags)
  const displaced = Object.keys(given).flatMap((key) => DISPLACED[key] ?? [])
  const values = {
    ...normalise(Object.fromEntries(variables)),
    ...Object.fromEntries(displaced.map((key) => [key, undefined])),
    ...given,
  }
  // Unlike those in clouds.yaml, these paths never start beside that file.
  for (const key of ['cacert', 'cert', 'key']) {
    const path = values[key]
    if (typeof path === 'string') values[key] = absolute(path, place)
  }
  return values
}

/** The server's file may hold no credentials, so a cloud that it lacks is also looked for among the user's own. */
async function findEntry(wanted: string | undefined, options: LoginOptions) {
  const seen: string[] = []
  for (const file of new Set([options.file, undefined])) {
    const found = await readFiles({ ...options, file, withCredentials: true })
    if (!found) continue
    const names = [...found.entries.keys()]
    const name = wanted ?? (names.length === 1 ? names[0] : undefined)
    if (name !== undefined && names.includes(name)) {
      const { values } = settingsOf(found.entries.get(name), found.secrets.get(name))
      return { name, folder: dirname(found.file), values: { ...values, auth: undefined } }
    }
    seen.push(`${found.file} has ${names.join(', ')}`)
    if (wanted === undefined) break
  }
  const there = [...new Set(seen)].join('; ') || 'no clouds.yaml was found'
  throw new ConfigError(
    wanted === undefined
      ? `Name a cloud with --os-cloud or OS_CLOUD, or set OS_AUTH_URL and the other OS_ variables (${there}).`
      : `There is no cloud named “${wanted}”: ${there}.`,
  )
}

async function credentialsOf(settings: Settings, askPassword?: () => Promise<string>): Promise<Credentials> {
  try {
    return readCredentials(settings)
  } catch (error) {
    if (!(error instanceof MissingSetting)) throw error
    const { key } = error
    const password = key === 'password' && (await askPassword?.())
    if (password) return readCredentials(new Settings({ ...settings.values, password }))
    throw new ConfigError(
      `There is no ${key.replaceAll('_', ' ')} to sign in with. Set OS_${key.toUpperCase()}, or auth.${key} in clouds.yaml.`,
    )
  }
}

export async function loadLogin(options: LoginOptions = {}): Promise<Login> {
  const place = placeOf(options)
  const overrides = new Settings(readOverrides(options.flags ?? {}, place))
  const wanted = overrides.text('cloud')
  const entry = wanted || !overrides.text('auth_url') ? await findEntry(wanted, options) : undefined
  const settings = new Settings({ ...entry?.values, ...overrides.values })
  const tls = await readTls(settings, entry?.folder ?? place.cwd, place)
  return {
    config: { ...readEntry(entry?.name ?? '', settings), tls },
    credentials: await credentialsOf(settings, options.askPassword),
    project: readProject(settings),
  }
}
