/** The server in this process, on a demo cloud of its own, with a proxy that records what Nova, Neutron and Cinder are sent. */
import { mkdtemp, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'

import { startDemoCloud } from '@sextant/demo-cloud'
import { isFinished } from '@sextant/resources'
import { pino } from 'pino'
import { expect, vi } from 'vitest'

import { builtPage } from '../http/page.ts'
import { readOptions } from '../options.ts'
import { startServer } from '../server.ts'
import { startFaultProxy } from './fault-proxy.ts'
import { signInToCloud } from './openstack.ts'

export const eventually = (check) => vi.waitFor(check, { timeout: 60_000, interval: 30 })

/** Signs in as the administrator, in `project`. The other options are the demo cloud's. */
export async function startConsole({ project = 'admin', timing = {}, ...options } = {}) {
  const cloud = await startDemoCloud({ pace: 0, ...options })
  const proxy = await startFaultProxy(cloud.authUrl)
  const folder = await mkdtemp(join(tmpdir(), 'sextant-'))
  const cloudsFile = join(folder, 'clouds.yaml')
  const entry = {
    auth: { auth_url: cloud.authUrl },
    compute_endpoint_override: `${proxy.url}/compute/v2.1`,
    ...(!options.without?.includes('volumev3') && {
      block_storage_endpoint_override: `${proxy.url}/volume/v3/%(project_id)s`,
    }),
    network_endpoint_override: `${proxy.url}/network`,
  }
  await writeFile(cloudsFile, JSON.stringify({ clouds: { test: entry } }))
  const serve = () =>
    startServer(
      readOptions(['--clouds', cloudsFile, '--data', folder, '--port', '0'], {}),
      builtPage('/nowhere'),
      pino({ level: 'error' }, process.stderr),
      { firstPollMs: 20, settleMs: 20, ...timing },
    )

  let server = await serve()

  const root = () => `${server.url}/api/v1/clouds/test`

  async function signIn(username, projectName) {
    const headers = { 'Content-Type': 'application/json' }
    const login = await fetch(`${root()}/session`, {
      method: 'POST',
      headers,
      body: JSON.stringify({ method: 'password', username, password: 'demo' }),
    })
    headers.Cookie = login.headers.getSetCookie()[0].split(';')[0]
    const { id } = (await login.json()).projects.find(({ name }) => name === projectName)
    return {
      projectId: id,
      /** A path under the scope. Problems are returned like any other reply. */
      send: async (path, body, method = body ? 'POST' : 'GET') => {
        const url = `${root()}/projects/${id}/regions/RegionOne${path}`
        const reply = await fetch(url, { method, headers, body: JSON.stringify(body) })
        return reply.headers.get('Content-Type').includes('json') ? reply.json() : reply.text()
      },
    }
  }

  const { projectId, send } = await signIn('admin', project)

  const plan = (...changes) => send('/plans', { changes })

  function apply(planned) {
    if (planned.code) throw new Error(`The plan was refused: ${JSON.stringify(planned)}`)
    const confirm = planned.changes.filter((each) => each.destructive).map((each) => each.key)
    return send(`/plans/${planned.id}/apply`, { confirm })
  }

  const start = async (...changes) => apply(await plan(...changes))

  function finish(started) {
    if (started.code) throw new Error(`Nothing was started: ${JSON.stringify(started)}`)
    return eventually(async () => {
      const operation = await send(`/operations/${started.id}`)
      if (!isFinished(operation.status)) throw new Error(`Not finished: ${JSON.stringify(operation)}`)
      return operation
    })
  }

  /** Returns the id of the resource that the first change leaves behind. */
  async function succeed(started) {
    const { error, results } = await finish(started)
    expect(error).toBeNull()
    return results.find(({ key }) => key === '0')?.id
  }

  const change = async (...changes) => succeed(await start(...changes))

  return {
    projectId,
    proxy,
    openstack: await signInToCloud(cloud.authUrl, projectId),
    signIn,
    send,
    plan,
    start,
    finish,
    succeed,
    apply,
    /** Applies a plan, which must succeed. Returns the ids of its resources, by their keys. */
    async carryOut(planned) {
      const { error, results } = await finish(await apply(planned))
      expect(error).toBeNull()
      return Object.fromEntries(results.map(({ key, id }) => [key, id]))
    },
    create: (kind, inputs) => change({ action: 'create', kind, inputs }),
    update: (kind, id, inputs, more) => change({ action: 'update', kind, id, inputs, ...more }),
    remove: (kind, id) => change({ action: 'delete', kind, id }),
    act: async (id, action, args = {}) =>
      succeed(await send(`/resources/instance/${id}/actions/${action}`, args)),
    read: (kind, id) => send(`/resources/${kind}/${encodeURIComponent(id)}`),
    /** The same inputs plan as no change, and the resource has not drifted. */
    async expectSettled(kind, id, inputs) {
      const again = await plan({ action: 'update', kind, id, inputs })
      expect(again.changes ?? again).toMatchObject([{ effect: 'none', fields: [] }])
      expect((await send('/drift')).items.filter((each) => each.id === id)).toEqual([])
    },
    /** Starts recording. The function that it returns gives the calls since then that change something. */
    record() {
      const from = proxy.seen.length
      return () => proxy.seen.slice(from).filter(({ line }) => !line.startsWith('GET '))
    },
    /** Gives what `meanwhile` found while the server was down. */
    async restart(meanwhile) {
      await server.close()
      const found = await meanwhile()
      server = await serve()
      return found
    },
    async close() {
      await server.close()
      proxy.close()
      await cloud.close()
      await rm(folder, { recursive: true })
    },
  }
}
