import { existsSync } from 'node:fs'
import { createRequire } from 'node:module'

import { fail, runQuietly, say, tool } from './command.js'
import { findOnPath, installFromDebian } from './programs.js'

const NAMES = ['chromium', 'chromium-browser', 'google-chrome']
const DOWNLOAD_TIMEOUT_MS = 180_000

/** @returns {string | undefined} */
export function findChromium() {
  if (process.env.SEXTANT_CHROMIUM) return process.env.SEXTANT_CHROMIUM
  const onPath = findOnPath(...NAMES)
  if (onPath) return onPath
  // Loaded late, since this file is imported before anything is installed.
  const downloaded = createRequire(import.meta.url)('@playwright/test').chromium.executablePath()
  return existsSync(downloaded) ? downloaded : undefined
}

export function ensureChromium() {
  const found = findChromium()
  if (found && !existsSync(found)) fail(`SEXTANT_CHROMIUM names ${found}, which does not exist.`)
  if (found) return

  say('downloading Chromium')
  const download = [...tool('@playwright/test', 'playwright'), 'install', '--no-shell', 'chromium']
  if (runQuietly(download, { timeout: DOWNLOAD_TIMEOUT_MS }) && findChromium()) return

  if (process.getuid?.() === 0 && installFromDebian('chromium') && findChromium()) return
  fail(
    [
      'the browser tests need Chromium. Set SEXTANT_CHROMIUM to its path, or run one of:',
      '  npx playwright install chromium',
      '  sudo apt-get update && sudo apt-get install -y --no-install-recommends chromium',
    ].join('\n'),
  )
}
