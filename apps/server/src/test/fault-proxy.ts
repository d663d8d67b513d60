import { once } from 'node:events'
import { createServer, request as forward } from 'node:http'
import { text } from 'node:stream/consumers'

/**
 * Stands between Sextant and a cloud. `inject(pattern, fault)` has the next request whose
 * "METHOD path" matches handled by `fault`, which may pass it on (`act`) and may answer it.
 */
export async function startFaultProxy(target) {
  const seen = []
  const faults = []
  async function receive(request, response) {
    const line = `${request.method} ${request.url.split('?')[0]}`
    const body = await text(request)
    seen.push({
      line,
      body: body ? JSON.parse(body) : undefined,
      version: request.headers['openstack-api-version'],
    })
    const act = () =>
      new Promise((resolve, reject) => {
        forward(new URL(request.url, target), { method: request.method, headers: request.headers }, resolve)
          .on('error', reject)
          .end(body)
      })
    const relay = async () => {
      const reply = await act()
      reply.pipe(response.writeHead(reply.statusCode, reply.headers))
    }
    const index = faults.findIndex(({ pattern }) => pattern.test(line))
    const handle = index < 0 ? relay : faults.splice(index, 1)[0].fault
    await handle({ act, relay, response })
  }
  const server = createServer((request, response) => {
    receive(request, response).catch(() => response.destroy())
  }).listen(0, '127.0.0.1')
  await once(server, 'listening')
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    /** Every request so far, oldest first. */
    seen,
    inject: (pattern, fault) => faults.push({ pattern, fault }),
    count: (pattern) => seen.filter(({ line }) => pattern.test(line)).length,
    close: () => server.close().closeAllConnections(),
  }
}

/** The cloud acts, and its reply is lost. */
export async function loseReply({ act, response }) {
  ;(await act()).resume()
  response.destroy()
}

/** The connection breaks before the cloud has seen the request. */
export function loseRequest({ response }) {
  response.destroy()
}

/** A gateway answers in the cloud's place. */
export function answer(status) {
  return ({ response }) =>
    response.writeHead(status, { 'Content-Type': 'text/html' }).end('<h1>Gateway trouble</h1>')
}
