import { once } from 'node:events'
import http from 'node:http'
import https from 'node:https'
import type { AddressInfo } from 'node:net'
import { text } from 'node:stream/consumers'

import { onTestFinished } from 'vitest'

import {
  Cloud,
  cloudAt,
  OpenStackError,
  type CloudOptions,
  type ConnectOptions,
  type Token,
} from '../index.ts'
import { SERVICE_NAMES, SERVICES } from '../services.ts'

export interface Seen {
  method: string
  path: string
  query: URLSearchParams
  headers: http.IncomingHttpHeaders
  body: unknown
}

export interface Answer {
  status?: number
  headers?: Record<string, string>
  /** A string is sent as it is, anything else as JSON. */
  body?: unknown
}

/** Returning nothing leaves the response to the handler, or unanswered. */
export type Handler = (request: Seen, response: http.ServerResponse) => Answer | void | Promise<Answer | void>

/** A loopback server that lives as long as the test. */
export async function serve(handler: Handler, tls?: https.ServerOptions) {
  const seen: Seen[] = []
  const respond = async (request: http.IncomingMessage, response: http.ServerResponse) => {
    const { pathname, searchParams } = new URL(request.url ?? '', 'http://mock')
    const sent = await text(request)
    const { method = '', headers } = request
    const call = { method, path: pathname, query: searchParams, headers, body: sent && JSON.parse(sent) }
    seen.push(call)
    const answer = await handler(call, response)
    if (!answer) return
    response.writeHead(answer.status ?? 200, answer.headers)
    response.end(typeof answer.body === 'string' ? answer.body : JSON.stringify(answer.body))
  }
  const server = tls ? https.createServer(tls) : http.createServer()
  let connections = 0
  server.on('request', (request, response) => void respond(request, response))
  server.on('connection', () => connections++)
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const stop = () => {
    server.closeAllConnections()
    server.close()
  }
  onTestFinished(stop)
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`
  return { host, url: `${tls ? 'https' : 'http'}://${host}`, seen, stop, connections: () => connections }
}

export function open(config: Cloud['config'], options?: CloudOptions): Cloud {
  const cloud = new Cloud(config, options)
  onTestFinished(() => cloud.close())
  return cloud
}

/** A token whose catalog puts each service at `<url>/<service name>`. */
export function tokenFor(url: string, id = 'token'): Token {
  return {
    id,
    expiresAt: '2100-01-01T00:00:00.000Z',
    methods: ['password'],
    user: { id: 'u1', name: 'ada', domain: 'Default' },
    project: { id: 'p1', name: 'demo' },
    roles: ['member'],
    catalog: SERVICE_NAMES.map((name) => ({
      type: SERVICES[name].types[0] ?? name,
      endpoints: [{ interface: 'public', region: 'One', url: `${url}/${name}` }],
    })),
  }
}

export async function connectTo(handler: Handler, options: CloudOptions & ConnectOptions = {}) {
  const server = await serve(handler)
  const cloud = open(cloudAt('mock', server.url), options)
  const connection = cloud.connect(tokenFor(server.url), 'One', options)
  return { ...server, cloud, connection, neutron: connection.service('network') }
}

/** Gives the answers in order, and the last one from then on. */
export function inTurn(...answers: Answer[]): Handler {
  let turn = 0
  return () => answers[Math.min(turn++, answers.length - 1)]
}

/** Answers version discovery, and passes the rest on. */
export function withVersions(min: string, max: string, handler: Handler = () => ({ body: {} })): Handler {
  return (request, response) =>
    request.path.endsWith('/')
      ? { body: { version: { min_version: min, version: max } } }
      : handler(request, response)
}

export async function failure(call: Promise<unknown>): Promise<OpenStackError> {
  const outcome = await call.catch((error: unknown) => error)
  if (outcome instanceof OpenStackError) return outcome
  throw new Error('Expected an OpenStackError', { cause: outcome })
}
