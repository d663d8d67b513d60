import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { z } from 'zod'

import { cloudAt } from './index.ts'
import { makeAuthority } from './test/certificates.ts'
import { connectTo, failure, inTurn, open, serve, tokenFor } from './test/mock.ts'

const now = { 'retry-after': '0' }
const patient = { retryWindowMs: 20_000 }

describe('connections', () => {
  test('are reused', async () => {
    const { neutron, connections } = await connectTo(() => ({ body: {} }))
    for (let i = 0; i < 10; i++) await neutron.request('GET', '/ports')
    // The pool may open a second one while the first is being handed back.
    expect(connections()).toBeLessThanOrEqual(2)
  })

  test('are dropped after a chunked 204, whose last chunk would spoil the next reply', async () => {
    const spoiled = new Set()
    const { neutron } = await connectTo((_request, { socket }) => {
      const late = spoiled.has(socket) ? '0\r\n\r\n' : ''
      spoiled.add(socket)
      socket.write(`${late}HTTP/1.1 204 No Content\r\nTransfer-Encoding: chunked\r\n\r\n`)
    })
    for (let i = 0; i < 5; i++) expect((await neutron.request('DELETE', '/ports/1')).status).toBe(204)
  })

  test('a refused one is named, and the write is known not to have happened', async () => {
    const { neutron, stop, host } = await connectTo(() => ({}))
    stop()
    expect(await failure(neutron.request('POST', '/ports'))).toMatchObject({
      code: 'unreachable',
      message: `Neutron at ${host} refused the connection.`,
      maybeDone: false,
    })
  })

  test.each([
    ['GET', false],
    ['POST', true],
  ])('a %s without an answer times out', async (method, maybeDone) => {
    // The clock moves only once the request has arrived.
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] })
    onTestFinished(() => vi.useRealTimers())
    const { neutron } = await connectTo(() => void vi.advanceTimersByTime(500))
    const error = await failure(neutron.request(method, '/ports', { timeoutMs: 500 }))
    expect(error).toMatchObject({ code: 'timeout', maybeDone })
  })

  test('a reply that stalls halfway times out', async () => {
    const { neutron } = await connectTo((_request, response) => void response.write('{'), { timeoutMs: 100 })
    expect((await failure(neutron.request('GET', '/ports'))).code).toBe('timeout')
  })

  test("cancelling rejects with the signal's reason, and a cancelled call is not sent", async () => {
    const controller = new AbortController()
    const reason = new Error('gone')
    const { neutron, seen } = await connectTo(() => controller.abort(reason))
    await expect(neutron.request('GET', '/ports', { signal: controller.signal })).rejects.toBe(reason)
    await expect(neutron.request('POST', '/ports', { signal: controller.signal })).rejects.toBe(reason)
    expect(seen).toHaveLength(1)
  })
})

describe('retries', () => {
  test.each([502, 503, 504, 429])('a read is repeated after %i', async (status) => {
    const { neutron } = await connectTo(inTurn({ status, headers: now }, { body: 7 }), patient)
    expect((await neutron.request('GET', '/ports')).data).toBe(7)
  })

  test.each([
    [500, true],
    [502, true],
    [503, false],
    [504, true],
    [409, false],
  ])('a write is not repeated after %i', async (status, maybeDone) => {
    const { neutron, seen } = await connectTo(() => ({ status, headers: now }))
    expect(await failure(neutron.request('POST', '/ports'))).toMatchObject({ status, maybeDone })
    expect(seen).toHaveLength(1)
  })

  test('a rate-limited write is repeated, but not for ever', async () => {
    const { neutron, seen } = await connectTo(() => ({ status: 429, headers: now }))
    expect((await failure(neutron.request('POST', '/ports'))).code).toBe('rateLimited')
    expect(seen).toHaveLength(4)
  })

  test.each(['120', 'Mon, 01 Jan 2024 00:02:00 GMT'])(
    'Retry-After: %s is reported, not waited for',
    async (wait) => {
      const headers = { 'retry-after': wait, date: 'Mon, 01 Jan 2024 00:00:00 GMT' }
      const { neutron, seen } = await connectTo(() => ({ status: 413, headers }))
      const error = await failure(neutron.request('GET', '/ports'))
      expect(error).toMatchObject({ code: 'rateLimited', retryAfterMs: 120_000 })
      expect(seen).toHaveLength(1)
    },
  )

  test('a dropped connection repeats a read and leaves a write in doubt', async () => {
    const { neutron, seen } = await connectTo(
      (_request, response) => (seen.length === 2 ? { body: 7 } : void response.destroy()),
      patient,
    )
    expect((await neutron.request('GET', '/ports')).data).toBe(7)
    expect(await failure(neutron.request('POST', '/ports'))).toMatchObject({
      code: 'unreachable',
      maybeDone: true,
    })
    expect(seen).toHaveLength(3)
  })
})

describe('replies', () => {
  test('need not be JSON unless a schema says so', async () => {
    const { neutron } = await connectTo(() => ({ status: 202, body: '202 Accepted' }))
    expect(await neutron.request('POST', '/ports')).toMatchObject({ status: 202, data: undefined })
    const error = await failure(neutron.request('POST', '/ports', { schema: z.object({}) }))
    expect(error).toMatchObject({ code: 'badReply', maybeDone: true })
  })

  test('may have unknown fields, but a wrong one is named', async () => {
    const { neutron } = await connectTo(
      inTurn({ body: { port: { id: 'a', more: 1 } } }, { body: { port: {} } }),
    )
    const schema = z.object({ port: z.object({ id: z.string() }) })
    expect(await neutron.get('/ports/a', { schema })).toEqual({ port: { id: 'a' } })
    expect((await failure(neutron.get('/ports/a', { schema }))).message).toContain('port.id')
  })

  test('are capped in size', async () => {
    const { neutron } = await connectTo(() => ({ body: 'x'.repeat(2000) }), { maxReplyBytes: 1000 })
    expect((await failure(neutron.request('GET', '/ports'))).message).toContain('too large')
  })
})

describe('redirects', () => {
  test("Heat's keep the method, body and token, and stay at our address for it", async () => {
    const foreign = await serve(() => ({}))
    const headers = { location: `${foreign.url}/v1/p1/stacks/web/42/actions` }
    const { connection, seen } = await connectTo(inTurn({ status: 302, headers }, {}))
    await connection
      .service('orchestration')
      .request('POST', '/stacks/web/actions', { body: { check: null } })
    expect(seen[1]).toMatchObject({
      method: 'POST',
      path: '/orchestration/v1/p1/stacks/web/42/actions',
      body: { check: null },
      headers: { 'x-auth-token': 'token' },
    })
    expect(foreign.seen).toEqual([])
  })

  test('to another origin are refused', async () => {
    const foreign = await serve(() => ({}))
    const { neutron } = await connectTo(() => ({ status: 307, headers: { location: foreign.url } }))
    expect(await failure(neutron.request('POST', '/ports'))).toMatchObject({
      code: 'badReply',
      maybeDone: false,
    })
    expect(foreign.seen).toEqual([])
  })

  test('in a circle end', async () => {
    const { neutron } = await connectTo(() => ({ status: 302, headers: { location: '/again' } }))
    expect((await failure(neutron.request('GET', '/ports'))).message).toContain('without end')
  })
})

describe('TLS', async () => {
  const { ca, issue } = await makeAuthority('ours')
  const stranger = await makeAuthority('theirs')
  const post = (url, tls) =>
    open({ ...cloudAt('mock', url), tls }, { connectTimeoutMs: 20_000 })
      .connect(tokenFor(url), 'One')
      .service('network')
      .request('POST', '/ports')

  test("trusts a cloud's own CA for that cloud alone", async () => {
    const { url, seen } = await serve(() => ({}), await issue())
    expect((await post(url, { verify: true, ca })).status).toBe(200)
    for (const other of [undefined, stranger.ca]) {
      const error = await failure(post(url, { verify: true, ca: other }))
      expect(error).toMatchObject({
        code: 'unreachable',
        maybeDone: false,
        message: expect.stringContaining('cacert'),
      })
    }
    expect(seen).toHaveLength(1)
  })

  test('checks the host, unless verification is off', async () => {
    const { url } = await serve(() => ({}), await issue('192.0.2.1'))
    expect((await failure(post(url, { verify: true, ca }))).message).toContain('another host')
    expect((await post(url, { verify: false })).status).toBe(200)
  })

  test('presents a client certificate', async () => {
    const { url } = await serve(() => ({}), { ...(await issue()), ca, requestCert: true })
    expect((await post(url, { verify: true, ca, ...(await issue()) })).status).toBe(200)
    expect((await failure(post(url, { verify: true, ca }))).code).toBe('unreachable')
  })

  test('says so when the port speaks plain HTTP', async () => {
    const { host } = await serve(() => ({}))
    expect((await failure(post(`https://${host}`, { verify: true }))).message).toContain('does not speak TLS')
  })
})
