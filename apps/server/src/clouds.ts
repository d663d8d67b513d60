import { Cloud, type CloudConfig, loadClouds } from '@sextant/openstack'
import type { Logger } from 'pino'

import { isLoopback, type Options, StartError } from './options.ts'

export interface Clouds {
  byName: Map<string, Cloud>
  simulated: boolean
}

export function connectClouds(configs: CloudConfig[], simulated: boolean): Clouds {
  return { byName: new Map(configs.map((config) => [config.name, new Cloud(config)])), simulated }
}

/** The real clouds to serve, or undefined for the simulated one. */
export async function findClouds(options: Options, log: Logger): Promise<CloudConfig[] | undefined> {
  if (options.demo) return undefined
  const found = await loadClouds({ file: options.clouds, withCredentials: options.useStoredCredentials })
  if (!found) {
    // The demo's passwords are public, so it is never exposed by accident.
    if (isLoopback(options.host)) return undefined
    throw new StartError(
      'No clouds.yaml was found. Name one with --clouds, or ask for the simulated cloud with --demo.',
    )
  }
  for (const warning of found.warnings) log.warn(warning)
  log.info({ file: found.file, clouds: found.clouds.map((cloud) => cloud.name) }, 'clouds loaded')
  return found.clouds
}
