/* oxlint-disable import/no-default-export -- Playwright calls the default export. */
import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { type AddressInfo, createServer } from 'node:net'
import { tmpdir } from 'node:os'
import { join } from 'node:path'

import type { FullConfig } from '@playwright/test'
import { parse, stringify } from 'yaml'

import { buildOwnCopy } from '../../scripts/lib/build.js'
import { ROOT } from '../../scripts/lib/command.js'
import { CLOUD, LAB_IS_DISPOSABLE, ON_LAB, REGION, UNREACHABLE_CLOUD } from './environment.ts'
import { removeProjects } from './project.ts'
import { startServer } from './server.ts'

async function openCloud(): Promise<{ authUrl: string; close?: () => Promise<void> }> {
  if (!ON_LAB) {
    const { startDemoCloud } = await import('@sextant/demo-cloud')
    return startDemoCloud({ pace: 0.1 })
  }
  const file = execFileSync(join(ROOT, 'tools/lab/lab'), ['clouds'], { encoding: 'utf8' }).trim()
  return { authUrl: parse(readFileSync(file, 'utf8')).clouds['lab-admin'].auth.auth_url }
}

async function closedPort(): Promise<number> {
  const listener = createServer().listen(0, '127.0.0.1')
  await once(listener, 'listening')
  const { port } = listener.address() as AddressInfo
  await once(listener.close(), 'close')
  return port
}

export default async function setUp({ filteredProjects }: FullConfig) {
  const needsPage = filteredProjects.some(({ name }) => name === 'browser')
  process.env.SEXTANT_TEST_BUNDLE = await buildOwnCopy(needsPage ? ['web', 'server'] : ['server'])

  const cloud = await openCloud()
  const folder = mkdtempSync(join(tmpdir(), 'sextant-test-'))
  process.once('exit', () => rmSync(folder, { recursive: true, force: true }))
  const [cloudsFile, logFile] = [join(folder, 'clouds.yaml'), join(folder, 'server.log')]
  const entry = (url: string) => ({ region_name: REGION, auth: { auth_url: url } })
  const clouds = {
    [CLOUD]: entry(cloud.authUrl),
    [UNREACHABLE_CLOUD]: entry(`http://127.0.0.1:${await closedPort()}/v3`),
  }
  writeFileSync(cloudsFile, stringify({ clouds }))
  const server = await startServer(
    ['--clouds', cloudsFile, '--port', '0', '--data', join(folder, 'data')],
    logFile,
  )

  process.env.SEXTANT_TEST_AUTH_URL = cloud.authUrl
  process.env.SEXTANT_TEST_SERVER_URL = server.url
  process.env.SEXTANT_TEST_FOLDER = folder

  return async () => {
    await server.stop()
    await cloud.close?.()
    for (const { outputDir } of filteredProjects) {
      mkdirSync(outputDir, { recursive: true })
      copyFileSync(logFile, join(outputDir, 'server.log'))
    }
    if (ON_LAB && !LAB_IS_DISPOSABLE) await removeProjects()
  }
}
