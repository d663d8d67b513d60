import { X509Certificate } from 'node:crypto'
import { existsSync } from 'node:fs'
import { createSecureContext } from 'node:tls'

import type { TlsConfig } from '../config.ts'
import { ConfigError } from '../errors.ts'
import { absolute, readText, type Place } from './files.ts'
import type { Settings } from './settings.ts'

/** A relative path is tried beside clouds.yaml, then in the working folder, where the CLI would look. */
async function readPem(settings: Settings, key: string, folder: string, place: Place) {
  const path = settings.text(key)
  if (!path) return undefined
  if (path.includes('-----') || path.includes('\n')) {
    throw new ConfigError(`${key} must be the path of a file, not its contents`)
  }
  const beside = absolute(path, { ...place, cwd: folder })
  const file = [beside, absolute(path, place)].find((candidate) => existsSync(candidate)) ?? beside
  return readText(file, `${key} ${file}`)
}

function check(attempt: () => unknown, problem: string): void {
  try {
    attempt()
  } catch {
    throw new ConfigError(problem)
  }
}

/** Reads and checks the files now, so that a mistake shows at start and not at someone's sign-in. */
export async function readTls(settings: Settings, folder: string, place: Place): Promise<TlsConfig> {
  const verify = settings.flag('verify') !== false && settings.flag('insecure') !== true
  const ca = verify ? await readPem(settings, 'cacert', folder, place) : undefined
  if (ca !== undefined) check(() => new X509Certificate(ca), 'cacert holds no PEM certificate')

  const cert = await readPem(settings, 'cert', folder, place)
  // One file may hold both.
  const key = (await readPem(settings, 'key', folder, place)) ?? cert
  if (cert === undefined && key !== undefined) throw new ConfigError('key is set, but cert is not')
  if (cert !== undefined) {
    check(() => new X509Certificate(cert), 'cert holds no PEM certificate')
    check(
      () => createSecureContext({ cert, key }),
      'key must be the unencrypted PEM key that belongs to cert',
    )
  }
  return { verify, ca, cert, key }
}
