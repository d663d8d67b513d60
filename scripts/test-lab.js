import { spawnSync } from 'node:child_process'
import { join } from 'node:path'

import { ensureChromium } from './lib/chromium.js'
import { fail, ROOT, run } from './lib/command.js'
import { install } from './lib/install.js'
import { findOnPath, installFromDebian } from './lib/programs.js'
import { endToEndTests, report } from './lib/suites.js'

const LAB = join(ROOT, 'tools/lab/lab')

if (process.getuid?.() !== 0) fail('the lab needs root on a Debian host. See tools/lab/README.md.')
install()
ensureChromium()
if (!findOnPath('kubectl') && !installFromDebian('kubernetes-client')) fail('could not install kubectl.')

// `status` also fails for a lab that is running but unwell. That one is mended, and stays up.
const { status, stderr } = spawnSync(LAB, ['status'], { encoding: 'utf8' })
if (stderr.includes('is not running')) {
  process.on('exit', () => run([LAB, 'down']))
  // Without a listener, a signal would end this process before the lab is taken down.
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1))
}
if (status !== 0 && !run([LAB, 'up'])) fail('could not bring the lab up.')

report([endToEndTests('lab', process.argv.slice(2))])
