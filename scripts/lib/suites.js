/** Runs checks and test suites. Each yields a tally, and `report` adds them up. */
import { existsSync, mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'

import { npm, readJson, run, say, tool } from './command.js'

/** A step that fails without naming a failed test, as lint or a crash does, counts as one failure. */
function tally(name, succeeded, { passed = 0, failed = 0, skipped = 0 } = {}) {
  return { name, passed, failed: succeeded ? failed : Math.max(failed, 1), skipped }
}

function suite(name, runInto, count) {
  say(name)
  const folder = mkdtempSync(join(tmpdir(), 'sextant-report-'))
  const file = join(folder, 'report.json')
  const succeeded = runInto(file)
  const counts = existsSync(file) ? count(readJson(file)) : undefined
  rmSync(folder, { recursive: true })
  return tally(name, succeeded, counts)
}

export function check(script) {
  say(script)
  return tally(script, run([...npm(), 'run', '--silent', script]))
}

export function unitTests() {
  return suite(
    'unit tests',
    (file) =>
      run([...tool('vitest'), 'run', '--reporter=default', '--reporter=json', `--outputFile.json=${file}`], {
        env: { NODE_ENV: 'test' },
      }),
    (json) => ({
      passed: json.numPassedTests,
      failed: json.numFailedTests,
      skipped: json.numPendingTests + json.numTodoTests,
    }),
  )
}

/** @param {'demo' | 'lab'} cloud */
export function endToEndTests(cloud, flags = []) {
  return suite(
    `API and browser tests (${cloud})`,
    (file) =>
      run([...tool('@playwright/test', 'playwright'), 'test', '--reporter=list,json', ...flags], {
        env: { SEXTANT_TEST_CLOUD: cloud, PLAYWRIGHT_JSON_OUTPUT_FILE: file },
      }),
    ({ stats }) => ({
      passed: stats.expected,
      failed: stats.unexpected + stats.flaky,
      skipped: stats.skipped,
    }),
  )
}

export function report(tallies) {
  const sum = (key) => tallies.reduce((total, each) => total + each[key], 0)
  for (const { name, failed } of tallies) if (failed > 0) say(`failed: ${name}`)
  const skipped = sum('skipped') > 0 ? `, ${sum('skipped')} skipped` : ''
  process.stdout.write(`${sum('passed')} passed, ${sum('failed')} failed${skipped}\n`)
  process.exitCode = sum('failed') > 0 ? 1 : 0
}
