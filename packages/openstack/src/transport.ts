import { setTimeout as sleep } from 'node:timers/promises'

import { Agent } from 'undici'

import type { TlsConfig } from './config.ts'
import { exchange, type Failure, type HttpRequest, type TimedRequest } from './exchange.ts'
import { refusal } from './refusals.ts'
import { badReply, type RawReply } from './reply.ts'

export interface CloudOptions {
  /** For one request, with its redirects and retries. Default 30 s. */
  timeoutMs?: number
  /** For opening a connection. Default 2 s. */
  connectTimeoutMs?: number
  /** No retry of a failing service starts later than this after the first try. Default 2 s. */
  retryWindowMs?: number
  /** Default 64 MiB. */
  maxReplyBytes?: number
}

const MAX_RETRIES = 3
const MAX_REDIRECTS = 3
/** A rate limiter is alive and says when to come back, so it earns more patience than a fault. */
const RATE_LIMIT_WINDOW_MS = 10_000
const REDIRECTS = new Set([301, 302, 307, 308])

/** One cloud's connection pool, with the rules for time limits, redirects and retries. */
export class Transport {
  readonly #agent: Agent
  readonly #timeoutMs: number
  readonly #retryWindowMs: number

  constructor(tls: TlsConfig, options: CloudOptions) {
    this.#timeoutMs = options.timeoutMs ?? 30_000
    this.#retryWindowMs = options.retryWindowMs ?? 2000
    this.#agent = new Agent({
      connect: {
        ca: tls.ca,
        cert: tls.cert,
        key: tls.key,
        rejectUnauthorized: tls.verify,
        timeout: options.connectTimeoutMs ?? 2000,
      },
      connections: 64,
      maxResponseSize: options.maxReplyBytes ?? 64 * 2 ** 20,
      // The request's own deadline covers both.
      headersTimeout: 0,
      bodyTimeout: 0,
    })
  }

  /** Resolves with a 2xx reply, or the 300 of a version list. An aborted call rejects with the signal's reason. */
  async send(request: HttpRequest): Promise<RawReply> {
    const start = performance.now()
    const timeoutMs = request.timeoutMs ?? this.#timeoutMs
    for (let retries = 0; ; retries++) {
      const outcome = await this.#follow({ ...request, timeoutMs }, start + timeoutMs)
      if (!('error' in outcome)) return outcome

      const { error, backoffMs } = outcome
      if (request.data || backoffMs === undefined || retries === MAX_RETRIES) throw error
      const pause = error.retryAfterMs ?? backoffMs * 2 ** retries * (0.75 + Math.random() / 4)
      const window = error.code === 'rateLimited' ? RATE_LIMIT_WINDOW_MS : this.#retryWindowMs
      if (performance.now() - start + pause >= Math.min(window, timeoutMs)) throw error
      await sleep(pause, undefined, { signal: request.signal }).catch(() => request.signal?.throwIfAborted())
    }
  }

  close(): Promise<void> {
    return this.#agent.destroy()
  }

  async #follow(request: TimedRequest, deadline: number): Promise<RawReply | Failure> {
    let { url } = request
    for (let redirects = 0; ; redirects++) {
      const reply = await exchange(this.#agent, { ...request, url }, deadline)
      if ('error' in reply || reply.status <= 300) return reply
      if (reply.status >= 400) {
        const error = refusal(reply)
        const passing = !reply.mutating && [502, 503, 504].includes(reply.status)
        return { error, backoffMs: passing || error.code === 'rateLimited' ? 500 : undefined }
      }
      if (request.data) throw badReply(reply, 'redirects an upload, which cannot be sent twice')
      if (redirects === MAX_REDIRECTS) throw badReply(reply, 'redirects without end')
      url = redirectTarget(reply)
    }
  }
}

/** Where a redirect leads, which is never another origin: the request carries a token or a password. */
function redirectTarget(reply: RawReply): URL {
  const location = reply.header('location')
  if (!REDIRECTS.has(reply.status) || !location || !URL.canParse(location, reply.url.href)) {
    throw badReply(reply, `answered ${reply.status}, a redirect that cannot be followed`)
  }
  const target = new URL(location, reply.url)
  // Behind a proxy, Heat often has the wrong idea of its own scheme, host or prefix. Only the tail counts.
  const ours = reply.url.pathname.indexOf('/stacks/')
  const theirs = target.pathname.indexOf('/stacks/')
  if (reply.service === 'orchestration' && ours >= 0 && theirs >= 0) {
    const rebased = new URL(reply.url)
    rebased.pathname = reply.url.pathname.slice(0, ours) + target.pathname.slice(theirs)
    rebased.search = target.search || reply.url.search
    return rebased
  }
  if (target.origin === reply.url.origin) return target
  throw badReply(reply, `redirects to ${target.origin}, which is not this cloud's address for it`)
}
