import { ensureChromium } from './lib/chromium.js'
import { install } from './lib/install.js'
import { check, endToEndTests, report, unitTests } from './lib/suites.js'

install()
ensureChromium()
report([
  check('lint'),
  check('format:check'),
  check('types'),
  unitTests(),
  endToEndTests('demo', process.argv.slice(2)),
])
