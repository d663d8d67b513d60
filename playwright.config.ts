import { defineConfig } from '@playwright/test'

import { findChromium } from './scripts/lib/chromium.js'

// Workers read this file again, and inherit the variable. Runs side by side keep their traces apart.
const run = (process.env.SEXTANT_TEST_RUN ??= String(process.pid))
const onLab = process.env.SEXTANT_TEST_CLOUD === 'lab'

export default defineConfig({
  testMatch: '*.e2e.ts',
  globalSetup: './e2e/support/set-up.ts',
  outputDir: `test-results/${run}`,
  fullyParallel: true,
  workers: 2,
  retries: 0,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  timeout: onLab ? 240_000 : 90_000,
  expect: { timeout: onLab ? 60_000 : 15_000 },
  // A trace keeps each step's DOM. A film on top of that would cost every passing test dearly.
  use: { trace: { mode: 'retain-on-failure', screenshots: false }, video: 'off' },
  projects: [
    { name: 'api', testDir: 'e2e/api' },
    {
      name: 'browser',
      testDir: 'e2e/browser',
      use: {
        browserName: 'chromium',
        reducedMotion: 'reduce',
        actionTimeout: onLab ? 60_000 : 15_000,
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
  ],
})
