/** Requests whose body is a file of any size. */
import type { IncomingMessage } from 'node:http'

import { type Context, type Engine, ProblemError } from '@sextant/engine'
import { fromUploadQuery, type Inputs, type Operation } from '@sextant/resources'
import type { Request } from 'express'

const WHOLE_REQUEST_MS = 5 * 60_000
const SILENCE_MS = 2 * 60_000
/** Browsers read an early answer only once they can send no more. */
const LINGER_MS = 1000

/** Node's own limit holds for every request alike, so `limitArrival` takes its place. */
export const SERVER_LIMITS = { requestTimeout: 0, headersTimeout: 60_000 }

const deadlines = new WeakMap<IncomingMessage, NodeJS.Timeout>()

/** Drops the connection unless the rest of the request arrives in time. */
export function limitArrival(request: IncomingMessage, ms = WHOLE_REQUEST_MS): void {
  if (!deadlines.has(request)) request.once('close', () => liftLimit(request))
  liftLimit(request)
  deadlines.set(request, setTimeout(() => request.complete || request.destroy(), ms).unref())
}

function liftLimit(request: IncomingMessage): void {
  clearTimeout(deadlines.get(request))
}

/** Only the sender's silence counts against it, not the time that the cloud takes. */
async function* chunksOf(request: IncomingMessage): AsyncIterable<Uint8Array> {
  limitArrival(request, SILENCE_MS)
  for await (const chunk of request.iterator({ destroyOnReturn: false })) {
    liftLimit(request)
    yield chunk as Uint8Array
    limitArrival(request, SILENCE_MS)
  }
}

export function cutOffUnread(request: IncomingMessage): void {
  if (!request.complete) setTimeout(() => request.complete || request.destroy(), LINGER_MS).unref()
  request.resume()
}

export function uploadImage(
  { plans }: Engine,
  { query, request }: { query: Inputs; request: Request },
  { ctx }: { ctx: Context },
): Promise<Operation> {
  const { 'content-length': length, 'content-encoding': encoding = 'identity' } = request.headers
  if (request.is('multipart') || encoding !== 'identity')
    throw new ProblemError(
      'badRequest',
      'Send the file itself as the body, as curl -T does, and not as a form or encoded.',
    )
  const size = length ? Number(length) : request.headers['transfer-encoding'] ? undefined : 0
  return plans.upload(ctx, 'image', fromUploadQuery(query), { size, chunks: chunksOf(request) })
}
