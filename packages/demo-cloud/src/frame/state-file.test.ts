import { copyFileSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'

import { expect, onTestFinished, test } from 'vitest'

import { client, idOf, launch, stopClock, testCloud } from '../test/cloud.ts'

function scratchFile() {
  const folder = mkdtempSync(join(tmpdir(), 'demo-cloud-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  return join(folder, 'nested', 'state.json')
}

test('tokens, deletions, authorities and work under way survive a restart on another port', async () => {
  const wait = stopClock()
  const stateFile = scratchFile()
  const first = await testCloud({ stateFile, pace: 1 })
  const before = await first.signIn()
  const { id } = await launch(before)
  await before.nova('DELETE /os-keypairs/laptop')
  const { pem } = (await before.magnum('GET /certificates/analytics')).body
  const { servers } = (await before.nova('GET /servers/detail')).body
  await first.close()
  expect(statSync(stateFile).mode & 0o777).toBe(0o600)

  wait(0.1)
  const second = await testCloud({ stateFile, pace: 1 })
  const after = client(second.authUrl, before.token)
  const moved = JSON.stringify(servers).replaceAll(
    new URL(first.authUrl).origin,
    new URL(second.authUrl).origin,
  )
  expect((await after.nova('GET /servers/detail')).body.servers).toEqual(JSON.parse(moved))
  expect((await after.nova('GET /os-keypairs/laptop')).status).toBe(404)
  expect((await after.magnum('GET /certificates/analytics')).body.pem).toBe(pem)
  wait(4)
  expect((await after.nova(`GET /servers/${id}`)).body.server.status).toBe('ACTIVE')
})

test('a change is on disk by the time it is answered, and the seed never is', async () => {
  const [stateFile, options] = [scratchFile(), { instances: 2000 }]
  const demo = await (await testCloud({ ...options, stateFile })).signIn()
  const { id } = await launch(demo)
  copyFileSync(stateFile, `${stateFile}.killed`)
  expect(statSync(stateFile).size).toBeLessThan(10_000)

  const revived = await testCloud({ ...options, stateFile: `${stateFile}.killed` })
  expect((await client(revived.authUrl, demo.token).nova(`GET /servers/${id}`)).status).toBe(200)
})

test('a large state is saved on close', async () => {
  const stateFile = scratchFile()
  const first = await testCloud({ stateFile })
  const demo = await first.signIn()
  for (let count = 0; count < 6; count++) await launch(demo, { name: 'bulky', user_data: 'A'.repeat(60_000) })
  await first.close()
  const { nova } = client((await testCloud({ stateFile })).authUrl, demo.token)
  expect((await nova('GET /servers?name=bulky')).body.servers).toHaveLength(6)
})

test.each([
  ['is cut short', (text) => text.slice(0, 50), undefined],
  ['is of another version', (text) => JSON.stringify({ ...JSON.parse(text), version: '0' }), undefined],
  ['has another number of instances', (text) => text, 50],
])('a file that %s gives a fresh seed', async (_case, spoil, instances) => {
  const stateFile = scratchFile()
  const server = `/servers/${idOf.server('demo', 'web-01')}`
  const first = await testCloud({ stateFile })
  await (await first.signIn()).nova(`PUT ${server}`, { server: { name: 'renamed' } })
  await first.close()
  writeFileSync(stateFile, spoil(readFileSync(stateFile, 'utf8')))

  const { nova } = await (await testCloud({ stateFile, instances })).signIn()
  expect((await nova(`GET ${server}`)).body.server.name).toBe('web-01')
})

test('a file that was saved over an earlier seed keeps its changes', async () => {
  const stateFile = scratchFile()
  const first = await testCloud({ stateFile })
  const { id } = await launch(await first.signIn())
  await first.close()
  writeFileSync(
    stateFile,
    JSON.stringify({ ...JSON.parse(readFileSync(stateFile, 'utf8')), version: '2-5e1f' }),
  )
  const { nova } = await (await testCloud({ stateFile })).signIn()
  expect((await nova(`GET /servers/${id}`)).status).toBe(200)
})
