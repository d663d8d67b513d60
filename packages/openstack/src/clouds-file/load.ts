import { dirname } from 'node:path'

import type { CloudConfig } from '../config.ts'
import { ConfigError } from '../errors.ts'
import { readCredentials } from './credentials.ts'
import { readEntry } from './entry.ts'
import { absolute, findFile, type Place, readText, searchFolders } from './files.ts'
import { parseClouds } from './parse.ts'
import { isMapping, normalise, overlay, Settings } from './settings.ts'
import { readTls } from './tls.ts'

export interface LoadOptions {
  /** Read this file, in place of searching where the OpenStack CLI does. */
  file?: string
  env?: NodeJS.ProcessEnv
  cwd?: string
  withCredentials?: boolean
}

export interface LoadedClouds {
  file: string
  clouds: CloudConfig[]
  warnings: string[]
}

function problemOf(error: unknown): string {
  if (error instanceof ConfigError) return error.message
  throw error
}

export function settingsOf(entry: unknown, secrets: unknown): Settings {
  if (!isMapping(entry)) throw new ConfigError('it must hold keys such as auth')
  return new Settings(overlay(normalise(entry), isMapping(secrets) ? normalise(secrets) : {}))
}

export function placeOf(options: LoadOptions): Place {
  return { cwd: options.cwd ?? process.cwd(), env: options.env ?? process.env }
}

/** The entries of clouds.yaml and of secure.yaml, as they are written. */
export async function readFiles(options: LoadOptions) {
  const place = placeOf(options)
  const folders = searchFolders(place)
  const named = options.file ?? place.env.OS_CLIENT_CONFIG_FILE
  const file = named ? absolute(named, place) : findFile(folders, 'clouds')
  if (!file) return undefined

  const entries = parseClouds(file, await readText(file))
  if (entries.size === 0) throw new ConfigError(`${file}: it lists nothing under a top-level "clouds:" key`)

  const warnings: string[] = []
  // A file named outright must not be sent the passwords of a same-named cloud kept elsewhere.
  const secureFolders = options.file ? [dirname(file)] : [...folders, dirname(file)]
  const namedSecure = place.env.OS_CLIENT_SECURE_FILE
  const secureFile = namedSecure ? absolute(namedSecure, place) : findFile(secureFolders, 'secure')
  let secrets = new Map<string, unknown>()
  try {
    if (secureFile) secrets = parseClouds(secureFile, await readText(secureFile))
  } catch (error) {
    if (options.withCredentials) throw error
    warnings.push(`${problemOf(error)} (this file is ignored)`)
  }
  return { file, entries, secrets, warnings }
}

/** Undefined when no file was named and none is found. A broken cloud is a warning while another works. */
export async function loadClouds(options: LoadOptions = {}): Promise<LoadedClouds | undefined> {
  const place = placeOf(options)
  const found = await readFiles(options)
  if (!found) return undefined
  const { file, entries, secrets, warnings } = found

  const clouds: CloudConfig[] = []
  const broken: string[] = []
  for (const [name, entry] of entries) {
    const where = `${file}, cloud ${JSON.stringify(name)}`
    let cloud: CloudConfig
    let settings: Settings
    try {
      settings = settingsOf(entry, secrets.get(name))
      cloud = { ...readEntry(name, settings), tls: await readTls(settings, dirname(file), place) }
    } catch (error) {
      broken.push(`${where}: ${problemOf(error)}`)
      continue
    }
    try {
      if (options.withCredentials) cloud.credentials = readCredentials(settings)
    } catch (error) {
      warnings.push(`${where}: ${problemOf(error)} (sign in to this cloud by hand)`)
    }
    clouds.push(cloud)
  }

  if (clouds.length === 0) {
    throw new ConfigError(`${broken[0]}${broken.length > 1 ? ' (and no other cloud in it is usable)' : ''}`)
  }
  return {
    file,
    clouds,
    warnings: [...broken.map((problem) => `${problem} (this cloud is skipped)`), ...warnings],
  }
}
