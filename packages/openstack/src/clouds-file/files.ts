import { existsSync } from 'node:fs'
import { readFile } from 'node:fs/promises'
import { homedir } from 'node:os'
import { join, resolve } from 'node:path'

import { ConfigError } from '../errors.ts'

/** What relative paths and `~` mean. */
export interface Place {
  cwd: string
  env: NodeJS.ProcessEnv
}

const home = ({ env }: Place) => env.HOME || env.USERPROFILE || homedir()

export function absolute(path: string, place: Place): string {
  return resolve(
    place.cwd,
    path.replace(/^~(?=$|[/\\])/, () => home(place)),
  )
}

/** The folders in which the OpenStack CLI looks, in its order. */
export function searchFolders(place: Place): string[] {
  const { XDG_CONFIG_HOME } = place.env
  return [
    place.cwd,
    ...(XDG_CONFIG_HOME ? [join(XDG_CONFIG_HOME, 'openstack')] : []),
    join(home(place), '.config', 'openstack'),
    '/etc/openstack',
  ]
}

export function findFile(folders: string[], stem: string): string | undefined {
  return folders
    .flatMap((folder) => ['yaml', 'yml', 'json'].map((extension) => join(folder, `${stem}.${extension}`)))
    .find((file) => existsSync(file))
}

const READ_PROBLEMS: Record<string, string> = {
  ENOENT: 'there is no such file',
  EACCES: 'permission to read it is denied',
  EISDIR: 'it is a folder, not a file',
  ERR_ENCODING_INVALID_ENCODED_DATA: 'it is not UTF-8 text; save it as UTF-8',
}

/** `label` is how an error refers to the file. */
export async function readText(file: string, label = file): Promise<string> {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(await readFile(file))
  } catch (error) {
    const code = (error as NodeJS.ErrnoException).code ?? 'unknown error'
    throw new ConfigError(`${label}: ${READ_PROBLEMS[code] ?? `it cannot be read (${code})`}`)
  }
}
