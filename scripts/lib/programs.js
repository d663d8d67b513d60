import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'

import { runQuietly, say } from './command.js'

/** @returns {string | undefined} */
export function findOnPath(...names) {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean)
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync)
}

/** Needs root. Tells whether it succeeded. */
export function installFromDebian(packageName) {
  say(`installing ${packageName} with apt-get`)
  const install = ['apt-get', 'install', '-y', '--no-install-recommends', packageName]
  return (
    runQuietly(['apt-get', 'update']) && runQuietly(install, { env: { DEBIAN_FRONTEND: 'noninteractive' } })
  )
}
