/** Drains and moves under faults, on the demo cloud's seeded hosts. */
import { afterAll, beforeAll, expect, test } from 'vitest'

import { eventually, startConsole } from './test/console.ts'
import { answer, loseReply } from './test/fault-proxy.ts'

const ACTION = /^POST .*\/action$/

let sextant

beforeAll(async () => {
  sextant = await startConsole({ without: ['placement'], timing: { leaseMs: 1000 } })
})
afterAll(() => sextant.close())

const act = (kind, id, action) => sextant.send(`/resources/${kind}/${id}/actions/${action}`, {})
const serversOn = async (host) =>
  (await sextant.openstack.nova(`/servers/detail?all_tenants=1&host=${host}`)).servers

/** Resolves once the cloud has acted on the next action, with the function that sends its reply. */
const holdReply = () =>
  new Promise((resolve) =>
    sextant.proxy.inject(ACTION, async ({ act: forward, response }) => {
      const reply = await forward()
      resolve(() => reply.pipe(response.writeHead(reply.statusCode, reply.headers)))
    }),
  )

test('hosts show without Placement, and a server without its project', async () => {
  expect(await sextant.read('host', 'compute-6')).toMatchObject({
    status: 'HOST_DOWN',
    outputs: { servers: 1, vcpus: null },
    gaps: [{ reason: expect.stringContaining('Placement') }],
  })
  expect((await sextant.send('/resources/server?q=deleted')).items).toMatchObject([
    { name: 'forgotten-wiki', host: 'compute-6', projectDeleted: true },
  ])
})

test('a drain moves three at a time and locks its servers, and a cancellation leaves the rest', async () => {
  const before = await serversOn('compute-1')
  const held = [holdReply(), holdReply(), holdReply()]
  const drain = await act('host', 'compute-1', 'drain')
  const replies = await Promise.all(held)
  const { id } = (await serversOn('compute-1')).find(({ status }) => status === 'ACTIVE')
  expect(await act('server', id, 'liveMigrate')).toMatchObject({ code: 'resourceBusy' })

  await sextant.send(`/operations/${drain.id}/cancel`, {})
  for (const reply of replies) reply()
  expect(await sextant.finish(drain)).toMatchObject({ status: 'cancelled' })
  expect(await serversOn('compute-1')).toHaveLength(before.length - 3)
  await sextant.succeed(await act('host', 'compute-1', 'enable'))

  const [unconfirmed] = (await serversOn('compute-2')).filter(({ status }) => status === 'VERIFY_RESIZE')
  await sextant.succeed(await act('server', unconfirmed.id, 'confirmResize'))
  expect(await sextant.read('server', unconfirmed.id)).toMatchObject({ status: 'SHUTOFF' })
})

test('a drain outlives a refusal, a lost reply and a restart, and moves no server twice', async () => {
  // An anti-affinity group needs a third host in az-1.
  await sextant.succeed(await act('host', 'compute-4', 'enable'))
  const before = await serversOn('compute-2')
  const calls = sextant.record()
  sextant.proxy.inject(ACTION, answer(409))
  sextant.proxy.inject(ACTION, loseReply)
  const held = holdReply()
  const drain = await act('host', 'compute-2', 'drain')
  const reply = await held
  const restarted = sextant.restart(() => serversOn('compute-2'))
  reply()
  expect((await restarted).length).toBeGreaterThan(1)

  const { steps, error } = await sextant.finish(drain)
  const [refused, ...others] = await serversOn('compute-2')
  expect(others).toEqual([])
  expect(error.detail).toContain(`1 server is still on compute-2: ${refused.name}.`)
  expect(steps.filter(({ status }) => status === 'failed')).toHaveLength(2)
  const moves = calls().filter(({ line, body }) => ACTION.test(line) && !('confirmResize' in body))
  expect(moves).toHaveLength(before.length)
})

test('a member’s drift report does not name the operation that moves an instance', async () => {
  const member = await sextant.signIn('demo', 'demo')
  const { id } = (await member.send('/resources/instance')).items.find(({ status }) => status === 'ACTIVE')
  const plan = await member.send('/plans', { changes: [{ action: 'adopt', kind: 'instance', id }] })
  await member.send(`/plans/${plan.id}/apply`, {})
  await sextant.openstack.nova(`/servers/${id}`, { server: { name: 'renamed' } }, 'PUT')
  const drift = async () => (await member.send(`/drift?kind=instance&id=${id}`)).items
  await eventually(async () => expect(await drift()).toMatchObject([{ state: 'changed' }]))

  const held = holdReply()
  const move = await act('server', id, 'liveMigrate')
  const reply = await held
  expect(await drift()).toMatchObject([{ reason: 'An administrator is doing maintenance on it.' }])
  reply()
  await sextant.finish(move)
})
