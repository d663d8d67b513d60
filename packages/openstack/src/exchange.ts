import type { Readable } from 'node:stream'

import type { Agent, Dispatcher } from 'undici'

import { OpenStackError } from './errors.ts'
import { describeFault, type NetworkFault } from './network-faults.ts'
import type { RawReply } from './reply.ts'
import { SERVICE_LABELS, type ServiceName } from './services.ts'

export type Method = 'GET' | 'HEAD' | 'POST' | 'PUT' | 'PATCH' | 'DELETE'

/** Bytes that are read as fast as the service takes them, and only once. */
export interface Data {
  chunks: AsyncIterable<Uint8Array>
  size?: number
}

export interface HttpRequest {
  service: ServiceName
  method: Method
  url: URL
  headers?: Record<string, string>
  body?: unknown
  /** In place of `body`. The request is never repeated, and its time limit starts anew with each chunk. */
  data?: Data
  /** Marks a POST that changes nothing, and so may be repeated. */
  safe?: boolean
  signal?: AbortSignal
  timeoutMs?: number
}

export interface Failure {
  error: OpenStackError
  /** The pause before the first retry; absent when a retry would be useless or unsafe. */
  backoffMs?: number
}

export type TimedRequest = HttpRequest & { timeoutMs: number }

const isMutating = ({ method, safe }: HttpRequest) => !safe && method !== 'GET' && method !== 'HEAD'

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    return undefined
  }
}

/** One round trip. It uses `dispatch` because only that tells whether a failed request ever left. */
export function exchange(agent: Agent, request: TimedRequest, deadline: number): Promise<RawReply | Failure> {
  const { service, method, url, signal, data } = request
  const mutating = isMutating(request)
  const body = request.body === undefined ? undefined : JSON.stringify(request.body)
  const headers = {
    accept: 'application/json',
    'user-agent': 'sextant',
    ...(body !== undefined && { 'content-type': 'application/json' }),
    ...(data && { 'content-type': 'application/octet-stream' }),
    ...(data?.size !== undefined && { 'content-length': String(data.size) }),
    ...request.headers,
  }

  return new Promise((resolve, reject) => {
    signal?.throwIfAborted()
    let sending: Dispatcher.DispatchController | undefined
    let over = false
    let status = 0
    let received: Record<string, string | string[] | undefined> = {}
    const chunks: Buffer[] = []

    const finish = () => {
      over = true
      clearTimeout(timer)
      signal?.removeEventListener('abort', onAbort)
    }
    const succeed = () => {
      finish()
      const text = new TextDecoder().decode(Buffer.concat(chunks))
      const header = (name: string) => [received[name]].flat()[0]
      resolve({ service, mutating, url, status, header, text, json: parseJson(text) })
    }
    const fail = ({ code, words, transient }: NetworkFault) => {
      finish()
      const maybeDone = mutating && sending !== undefined
      const message = `${SERVICE_LABELS[service]} at ${url.host} ${words}.`
      const error = new OpenStackError(message, { code, service, maybeDone })
      resolve({ error, backoffMs: transient && !maybeDone ? 50 : undefined })
    }
    const onAbort = () => {
      finish()
      reject(signal?.reason)
      sending?.abort(new Error('Cancelled'))
    }
    const timer = setTimeout(
      () => {
        fail({ code: 'timeout', words: `did not answer within ${request.timeoutMs / 1000} s` })
        sending?.abort(new Error('Timed out'))
      },
      Math.max(0, deadline - performance.now()),
    )
    signal?.addEventListener('abort', onAbort)

    async function* paced(source: Data['chunks']) {
      for await (const chunk of source) {
        // Ending quietly would pass a part off as the whole.
        if (over) throw new Error('Given up')
        timer.refresh()
        yield chunk
      }
    }
    // undici takes any async iterable, although its types name only streams.
    const payload = data ? (paced(data.chunks) as unknown as Readable) : body

    agent.dispatch(
      { origin: url.origin, path: url.pathname + url.search, method, headers, body: payload },
      {
        onRequestStart(controller) {
          // The caller has been told that this request was not sent, so it must never be.
          if (over) controller.abort(new Error('Given up'))
          else sending = controller
        },
        onResponseStart(controller, statusCode, replyHeaders) {
          status = statusCode
          received = replyHeaders
          // Keystone under uWSGI follows a 204 with an empty chunk, which the connection's next request
          // would take for the start of its own reply.
          if (status === 204 && received['transfer-encoding']) {
            succeed()
            controller.abort(new Error('Not reusable'))
          }
        },
        onResponseData(_controller, chunk) {
          chunks.push(chunk)
        },
        onResponseEnd: succeed,
        onResponseError: (_controller, error) => fail(describeFault(error)),
      },
    )
  })
}
