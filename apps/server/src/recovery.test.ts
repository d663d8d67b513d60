/** Operations under faults: the real server and store, the demo cloud, and a proxy that breaks Nova's calls. */
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtemp, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'

import { startDemoCloud } from '@sextant/demo-cloud'
import { afterAll, beforeAll, expect, test, vi } from 'vitest'

import { answer, loseReply, loseRequest, startFaultProxy } from './test/fault-proxy.ts'

const CREATE = /^POST .*\/servers$/
const ACTION = /^POST .*\/action$/
const DELETE = /^DELETE .*\/servers\/[^/]+$/
const SHOW = /^GET .*\/servers\/[\da-f-]+$/

let cloud, proxy, folder, server, cookie, scope, token

async function start() {
  const flags = ['--clouds', join(folder, 'clouds.yaml'), '--data', folder, '--port', '0']
  const child = spawn(
    process.execPath,
    ['--import', 'tsx', join(import.meta.dirname, 'test/quick-server.ts'), ...flags],
    { stdio: ['ignore', 'pipe', 'inherit'] },
  )
  server = { child, url: String(await once(child.stdout, 'data')) }
}

async function kill() {
  server.child.kill('SIGKILL')
  await once(server.child, 'exit')
}

async function send(path, body) {
  const response = await fetch(`${server.url}/api/v1/clouds/test${path}`, {
    method: body ? 'POST' : 'GET',
    headers: { 'Content-Type': 'application/json', Cookie: cookie },
    body: JSON.stringify(body),
  })
  cookie = response.headers.getSetCookie()[0]?.split(';')[0] ?? cookie
  return response.json()
}

const signIn = () => send('/session', { method: 'password', username: 'other', password: 'demo' })

async function apply(change) {
  const plan = await send(`${scope}/plans`, { changes: [{ kind: 'instance', ...change }] })
  return send(`${scope}/plans/${plan.id}/apply`, { confirm: ['0'] })
}

const launch = (name) =>
  apply({ action: 'create', inputs: { name, flavorName: 'm1.tiny', imageName: 'cirros' } })

function reaching(status, { id }) {
  const check = async () => {
    const operation = await send(`${scope}/operations/${id}`)
    expect(operation).toMatchObject({ status })
    return operation
  }
  return vi.waitFor(check, { timeout: 60_000, interval: 20 })
}

const launched = async (name) => (await reaching('succeeded', await launch(name))).results[0].id

/** Straight to Nova, around Sextant and the proxy. */
async function nova(path, body) {
  const headers = { 'X-Auth-Token': token, 'Content-Type': 'application/json' }
  return (
    await fetch(new URL(`/compute/v2.1${path}`, cloud.authUrl), {
      method: body ? 'POST' : 'GET',
      headers,
      body: JSON.stringify(body),
    })
  ).json()
}

const serversNamed = async (name) =>
  (await nova('/servers/detail')).servers.filter((each) => each.name === name)

/** Resolves once the next matching request has come, and leaves it unanswered. */
const intercept = (pattern, before = async () => {}) =>
  new Promise((resolve) => proxy.inject(pattern, async (exchange) => resolve(await before(exchange))))

beforeAll(async () => {
  cloud = await startDemoCloud({ pace: 0.02 })
  proxy = await startFaultProxy(cloud.authUrl)
  folder = await mkdtemp(join(tmpdir(), 'sextant-'))
  const entry = { auth: { auth_url: cloud.authUrl }, compute_endpoint_override: `${proxy.url}/compute/v2.1` }
  await writeFile(join(folder, 'clouds.yaml'), JSON.stringify({ clouds: { test: entry } }))
  await start()
  const project = (await signIn()).projects[0]
  scope = `/projects/${project.id}/regions/RegionOne`
  const identity = {
    methods: ['password'],
    password: { user: { name: 'other', password: 'demo', domain: { name: 'Default' } } },
  }
  const body = JSON.stringify({ auth: { identity, scope: { project: { id: project.id } } } })
  const reply = await fetch(`${cloud.authUrl}/auth/tokens`, {
    method: 'POST',
    headers: { 'Content-Type': 'application/json' },
    body,
  })
  token = reply.headers.get('X-Subject-Token')
})

afterAll(async () => {
  await kill()
  proxy.close()
  await cloud.close()
  await rm(folder, { recursive: true })
})

async function expectOneTracked(name, operation) {
  const [{ id }] = (await reaching('succeeded', operation)).results
  expect((await serversNamed(name)).map((each) => each.id)).toEqual([id])
  expect(await send(`${scope}/resources/instance/${id}`)).toMatchObject({ tracked: true })
  await reaching('succeeded', await apply({ action: 'delete', id }))
}

test.each([
  ['reply', loseReply, 1],
  ['request', loseRequest, 2],
])('a create whose %s is lost makes one instance', async (what, fault, calls) => {
  const before = proxy.count(CREATE)
  proxy.inject(CREATE, fault)
  await expectOneTracked(`lost (${what})`, await launch(`lost (${what})`))
  expect(proxy.count(CREATE) - before).toBe(calls)
})

test.each([
  ['after the cloud has acted', ({ act }) => act()],
  ['before the cloud has acted', () => {}],
])('kill -9 during a create, %s, makes one instance', async (name, before) => {
  const reached = intercept(CREATE, before)
  const operation = await launch(name)
  await reached
  await kill()
  await start()
  await expectOneTracked(name, operation)
})

test('an older instance of the same name is not mistaken for the new one', async () => {
  const older = await launched('twin')
  proxy.inject(CREATE, loseRequest)
  expect(await launched('twin')).not.toBe(older)
  expect(await serversNamed('twin')).toHaveLength(2)
})

test('when two instances could be the one, it asks', async () => {
  proxy.inject(CREATE, async ({ act, response }) => {
    ;(await act()).resume()
    const [{ image }] = await serversNamed('which')
    await nova('/servers', { server: { name: 'which', flavorRef: '1', imageRef: image.id } })
    response.destroy()
  })
  const paused = await reaching('paused', await launch('which'))
  const ids = (await serversNamed('which')).map(({ id }) => id)
  expect(paused.pause.choices.map(({ choice }) => choice)).toEqual(
    expect.arrayContaining(ids.map((id) => `use:${id}`)),
  )
  await send(`${scope}/operations/${paused.id}/resume`, { choice: `use:${ids[1]}` })
  expect((await reaching('succeeded', paused)).results[0].id).toBe(ids[1])
})

test('after a gateway timeout, it repeats a create only when told to', async () => {
  proxy.inject(CREATE, answer(504))
  const paused = await reaching('paused', await launch('slow'))
  expect([paused.pause.reason, await serversNamed('slow')]).toEqual(['uncertain', []])
  await send(`${scope}/operations/${paused.id}/resume`, { choice: 'repeat' })
  await expectOneTracked('slow', paused)
})

test('a 500 fails the step and is not repeated', async () => {
  proxy.inject(CREATE, answer(500))
  expect((await reaching('failed', await launch('broken'))).error).toMatchObject({
    code: 'cloudError',
    remaining: ['Launch broken'],
  })
  expect(await serversNamed('broken')).toEqual([])
})

test('a reboot and a delete whose replies are lost are each sent once', async () => {
  const id = await launched('once')
  const before = [proxy.count(ACTION), proxy.count(DELETE)]
  proxy.inject(ACTION, loseReply)
  await reaching('succeeded', await send(`${scope}/resources/instance/${id}/actions/reboot`, {}))
  proxy.inject(DELETE, loseReply)
  await reaching('succeeded', await apply({ action: 'delete', id }))
  expect([proxy.count(ACTION) - before[0], proxy.count(DELETE) - before[1]]).toEqual([1, 1])
})

test('a wait outlasts a service that fails for a while', async () => {
  for (let count = 0; count < 4; count += 1) proxy.inject(SHOW, answer(500))
  await expectOneTracked('patient', await launch('patient'))
})

test('a refused token pauses the operation until its author signs in again', async () => {
  proxy.inject(CREATE, answer(401))
  const paused = await reaching('paused', await launch('expired'))
  expect(paused.pause.reason).toBe('signIn')
  await signIn()
  await expectOneTracked('expired', paused)
})

test('cancel stops before the next step, keeps what was done, and frees the resource', async () => {
  const id = await launched('before')
  const reached = intercept(/^PUT /, ({ relay }) => relay)
  const operation = await apply({ action: 'update', id, inputs: { name: 'after', powerState: 'shutoff' } })
  const relay = await reached
  await send(`${scope}/operations/${operation.id}/cancel`, {})
  await relay()
  expect((await reaching('cancelled', operation)).steps.map(({ status }) => status)).toEqual([
    'succeeded',
    'skipped',
  ])
  expect(await serversNamed('after')).toMatchObject([{ status: 'ACTIVE' }])
  expect((await send(`${scope}/drift`)).items).toEqual([])
  await reaching('succeeded', await apply({ action: 'delete', id }))
})
