/** Serves a route of the shared table: checks what comes in against its schemas, and sends the reply. */
import { invalid, ProblemError } from '@sextant/engine'
import {
  type BodyOf,
  fieldErrors,
  type ParamsOf,
  type QueryOf,
  type ReplyOf,
  type Route,
  type TextReply,
} from '@sextant/resources'
import { json, type Request, type RequestHandler, type Response, type Router } from 'express'
import type { z } from 'zod'

import { cutOffUnread } from './uploads.ts'

export const MAX_BODY = '8 MB'
const MAX_DEPTH = 64

export interface Call<R extends Route> {
  params: ParamsOf<R>
  query: QueryOf<R>
  body: BodyOf<R>
  request: Request
  response: Response
}

export type Reply<R extends Route> = R extends { text: unknown }
  ? TextReply
  : ReplyOf<R> extends undefined
    ? void
    : ReplyOf<R>

const parseJson = json({ limit: MAX_BODY })

export function expressPath(path: string): string {
  return path.replaceAll(/\{(\w+)\}/g, ':$1')
}

function isTooDeep(value: unknown, depth = 0): boolean {
  if (typeof value !== 'object' || value === null) return false
  return depth >= MAX_DEPTH || Object.values(value).some((each) => isTooDeep(each, depth + 1))
}

export async function readBody(request: Request, response: Response): Promise<unknown> {
  if (request.is('json') === false && request.headers['content-length'] !== '0') {
    throw new ProblemError(
      'unsupportedMediaType',
      'Send JSON, with the header Content-Type: application/json.',
    )
  }
  await new Promise<void>((resolve, reject) =>
    parseJson(request, response, (error?: Error) => (error ? reject(error) : resolve())),
  )
  if (isTooDeep(request.body))
    throw new ProblemError('tooLarge', `A body may be nested at most ${MAX_DEPTH} levels deep.`)
  return request.body ?? {}
}

export function check<T>(schema: z.ZodType<T>, value: unknown): T {
  const parsed = schema.safeParse(value)
  if (!parsed.success) throw invalid(...fieldErrors(parsed.error).slice(0, 100))
  return parsed.data
}

export function paramsOf<R extends { path: string }>(request: Request): ParamsOf<R> {
  if (Object.values(request.params).some((value) => /\p{Cc}/u.test(String(value)))) {
    throw new ProblemError('notFound', 'There is nothing at this address.')
  }
  return request.params as ParamsOf<R>
}

function sendText(response: Response, { text, type = 'text/plain', fileName }: TextReply): void {
  if (fileName) response.attachment(fileName)
  response.type(type).send(text)
}

/** `admit` runs before the body is read, so that strangers get no further. The handler receives its result. */
export function mount<R extends Route, Admitted>(
  router: Router,
  route: R,
  admit: (request: Request) => Promise<Admitted>,
  handle: (call: Call<R>, admitted: Admitted) => Reply<R> | Promise<Reply<R>>,
): void {
  const handler: RequestHandler = async (request, response) => {
    if (route.takesFile) response.once('finish', () => cutOffUnread(request))
    const params = paramsOf<R>(request)
    const admitted = await admit(request)
    // An empty parameter, as in `?q=&cursor=`, is one that was left out.
    const given = Object.fromEntries(Object.entries(request.query).filter(([, value]) => value !== ''))
    const query = (route.query && check(route.query, given)) as QueryOf<R>
    const body = (route.body && check(route.body, await readBody(request, response))) as BodyOf<R>
    const reply = await handle({ params, query, body, request, response }, admitted)
    response.status(route.status ?? 200)
    if (route.reply) response.json(reply)
    else if (route.text) sendText(response, reply as TextReply)
    else response.end()
  }
  router[route.method](expressPath(route.path), handler)
}
