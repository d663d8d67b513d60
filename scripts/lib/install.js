import { existsSync } from 'node:fs'
import { join } from 'node:path'

import { fail, npm, readJson, ROOT, runQuietly, say } from './command.js'

/**
 * Whether npm's record of node_modules covers the lockfile. `npm install` keeps that record true,
 * so adding a package by hand does not lead to a second install.
 */
export function satisfies(installed, locked) {
  return Object.entries(locked.packages).every(([path, wanted]) => {
    if (!path.includes('node_modules/')) return true
    const present = installed.packages[path]
    // Optional packages are mostly binaries for other platforms.
    return present ? present.version === wanted.version : wanted.optional === true
  })
}

export function install() {
  const record = join(ROOT, 'node_modules', '.package-lock.json')
  if (existsSync(record) && satisfies(readJson(record), readJson(join(ROOT, 'package-lock.json')))) return

  say('installing dependencies')
  // The build needs the development tools, which NODE_ENV=production would leave out.
  const flags = ['--include=dev', '--include=optional', '--no-audit', '--no-fund', '--loglevel=error']
  if (!runQuietly([...npm(), 'ci', ...flags])) fail('could not install the dependencies.')
}
