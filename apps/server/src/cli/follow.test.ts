/** Operations that stop short, with no server to take them over. */
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'

import { startDemoCloud } from '@sextant/demo-cloud'
import { expect, onTestFinished, test } from 'vitest'

import { answer, startFaultProxy } from '../test/fault-proxy.ts'
import { scratchFolder } from '../test/folders.ts'

const CREATE = /^POST .*\/os-server-groups$/

const programOf = (name) => `
name: ${name}
resources:
  first:
    type: openstack:compute:ServerGroup
    properties: {name: ${name}-1, policies: affinity}
  second:
    type: openstack:compute:ServerGroup
    properties: {name: ${name}-2, policies: affinity}
    options: {dependsOn: ["\${first}"]}
`

test('Ctrl-C cancels between steps, and a pause says how to go on', async () => {
  const cloud = await startDemoCloud({ pace: 0 })
  const proxy = await startFaultProxy(cloud.authUrl)
  onTestFinished(() => cloud.close())
  onTestFinished(proxy.close)
  const env = {
    HOME: await scratchFolder(),
    OS_AUTH_URL: cloud.authUrl,
    OS_USERNAME: 'demo',
    OS_PASSWORD: 'demo',
    OS_PROJECT_NAME: 'demo',
    OS_REGION_NAME: 'RegionOne',
    OS_COMPUTE_ENDPOINT_OVERRIDE: `${proxy.url}/compute/v2.1`,
  }
  let child
  async function sextant(args, input = '') {
    const main = join(import.meta.dirname, '../main.ts')
    child = spawn(process.execPath, ['--import', 'tsx', main, ...args, '--json'], { env })
    child.stdin.end(input)
    let told = ''
    child.stderr.on('data', (chunk) => (told += chunk))
    const [output, [code]] = await Promise.all([text(child.stdout), once(child, 'close')])
    return { code, told, json: JSON.parse(output) }
  }

  proxy.inject(CREATE, answer(504))
  const paused = await sextant(['apply', '-'], programOf('slow'))
  const { id } = paused.json.operation
  expect(paused).toMatchObject({ code: 1, json: { operation: { status: 'paused' } } })
  expect(paused.told).toContain(`sextant resume ${id} --choice repeat`)

  // The call is held until the signal has been heard.
  proxy.inject(CREATE, ({ relay }) => {
    child.kill('SIGINT')
    let told = ''
    child.stderr.on('data', (chunk) => {
      told += chunk
      if (told.endsWith('at once.\n')) void relay()
    })
  })
  const cancelled = await sextant(['resume', id, '--choice', 'repeat'])
  expect(cancelled).toMatchObject({ code: 1, json: { status: 'cancelled', results: [{ key: 'first' }] } })
  expect(cancelled.told).toMatch(/Left to do:\n[^]*slow-2/)
  expect(proxy.count(CREATE)).toBe(2)

  // A refused token is replaced without a question.
  proxy.inject(CREATE, answer(401))
  const rest = await sextant(['apply', '-'], programOf('slow'))
  expect(rest.json.plan.changes.map(({ effect }) => effect)).toEqual(['none', 'create'])
  expect(rest).toMatchObject({ code: 0, json: { operation: { status: 'succeeded' } } })
})
