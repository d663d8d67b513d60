import { pino } from 'pino'
import { afterAll, afterEach, expect, onTestFinished, test, vi } from 'vitest'

import { builtPage } from './http/page.ts'
import { readOptions } from './options.ts'
import { startServer } from './server.ts'
import { startConsole } from './test/console.ts'
import { scratchFolder } from './test/folders.ts'

const app = await startConsole({ project: 'demo' })
afterAll(() => app.close())
afterEach(() => vi.useRealTimers())

test('a cached list is refused once Keystone is asked again and the role is gone', async () => {
  const { keystone } = app.openstack
  const [[user], [role]] = [
    (await keystone('/users?name=admin')).users,
    (await keystone('/roles?name=admin')).roles,
  ]
  expect((await app.send('/resources/instance')).total).toBeGreaterThan(0)
  await keystone(`/projects/${app.projectId}/users/${user.id}/roles/${role.id}`, undefined, 'DELETE')

  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 31_000 })
  expect(await app.send('/resources/instance')).toMatchObject({ status: 403, code: 'forbidden' })
})

test('the link for stored credentials signs in once', async () => {
  const flags = ['--demo', '--use-stored-credentials', '--port', '0', '--data', await scratchFolder()]
  const server = await startServer(readOptions(flags, {}), builtPage('/nowhere'), pino({ level: 'silent' }))
  onTestFinished(server.close)
  const open = () => fetch(server.links[0].url, { redirect: 'manual' })

  const [cookie] = (await open()).headers.getSetCookie()[0].split(';')
  const session = await fetch(`${server.url}/api/v1/clouds/demo/session`, { headers: { cookie } })
  expect((await session.json()).user.name).toBe('demo')
  expect((await open()).status).toBe(404)
})
