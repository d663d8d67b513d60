import { defineConfig } from '@playwright/test'

import { findChromium } from './scripts/lib/chromium.js'

// Workers read this file again, and inherit the variable. Runs side by side keep their traces apart.
const run = (process.env.SEXTANT_TEST_RUN ??= String(process.pid))
const onLab = process.env.SEXTANT_TEST_CLOUD === 'lab'
// Only a test that is failing waits this long. A loaded machine must not be the reason.
const patience = onLab ? 120_000 : 45_000

export default defineConfig({
  testMatch: '*.e2e.ts',
  globalSetup: './e2e/support/set-up.ts',
  outputDir: `test-results/${run}`,
  fullyParallel: true,
  // Much of a test is waiting, so two cores have room for more than two.
  workers: onLab ? 3 : 4,
  retries: 0,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  timeout: 4 * patience,
  expect: { timeout: patience },
  // A trace keeps each step's DOM. A film on top of that would cost every passing test dearly.
  use: { trace: { mode: 'retain-on-failure', screenshots: false }, video: 'off' },
  projects: [
    // The longest tests are here, so they start first. The API tests take the other workers.
    {
      name: 'browser',
      testDir: 'e2e/browser',
      workers: 2,
      use: {
        browserName: 'chromium',
        reducedMotion: 'reduce',
        actionTimeout: patience,
        launchOptions: {
          executablePath: findChromium(),
          args: [
            '--disable-background-networking',
            '--disable-component-update',
            '--disable-quic',
            '--disable-sync',
            '--no-first-run',
          ],
        },
      },
    },
    { name: 'api', testDir: 'e2e/api' },
  ],
})
