import { spawnSync } from 'node:child_process'
import { cpus, totalmem, type } from 'node:os'
import { join } from 'node:path'

import { chromium } from '@playwright/test'

import { buildOwnCopy } from '../scripts/lib/build.js'
import { ensureChromium, findChromium } from '../scripts/lib/chromium.js'
import { fail, ROOT, say } from '../scripts/lib/command.js'
import { checkLabMayBeUsed, labRelease } from './lab.ts'
import { measureCrowd, measureScale } from './on-demo.ts'
import { measureOnLab } from './on-lab.ts'
import { LAB_PARTS, readOptions, USAGE } from './options.ts'
import { messageOf, Report, rounded } from './report.ts'

function describeSetting(browserVersion: string, usesLab: boolean): string {
  const commit = spawnSync('git', ['describe', '--always', '--dirty'], { cwd: ROOT, encoding: 'utf8' })
  return [
    `${cpus().length} cores of ${cpus()[0]?.model.trim()}`,
    `${rounded(totalmem() / 2 ** 30)} GiB of memory`,
    type(),
    `Node ${process.versions.node}`,
    `Chromium ${browserVersion}`,
    usesLab && `OpenStack and Horizon ${labRelease()}`,
    commit.status === 0 && `Sextant ${commit.stdout.trim()}`,
  ]
    .filter(Boolean)
    .join(', ')
}

async function main(): Promise<void> {
  const options = readOptions(process.argv.slice(2))
  if (options.help) return void process.stdout.write(`${USAGE}\n`)
  const usesLab = LAB_PARTS.some((part) => options.only.includes(part))
  if (usesLab) checkLabMayBeUsed(options)

  // Without a listener, a signal would end this process before the lab is put back.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => process.exit(1))
  ensureChromium()
  process.env.SEXTANT_TEST_BUNDLE = await buildOwnCopy(['web', 'server'])
  const browser = await chromium.launch({ executablePath: findChromium() })
  await browser.close()

  const started = new Date()
  const setting = describeSetting(browser.version(), usesLab)
  const folder = join(ROOT, 'bench-results', started.toISOString().slice(0, 19).replaceAll(':', '-'))
  const report = new Report(join(folder, 'samples.json'), { setting, options })
  const run = { options, report }
  process.stdout.write(`${setting}.\n\n`)

  if (usesLab) await report.attempt('Starting the lab', 0, () => measureOnLab(run))
  if (options.only.includes('scale')) await measureScale(run)
  if (options.only.includes('crowd')) await measureCrowd(run)
  say(
    `took ${rounded((Date.now() - started.getTime()) / 60_000, 1)} minutes. The samples are in ${report.file}`,
  )
}

await main().catch((error: unknown) => fail(messageOf(error)))
