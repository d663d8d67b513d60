import {
  type BodyOf,
  type ParamsOf,
  type Problem,
  problemSchema,
  type QueryOf,
  type ReplyOf,
  type Route,
  routes,
  searchString,
  urlOf,
} from '@sextant/resources'

import { send } from './first-reads.ts'

export type RouteName = keyof typeof routes
export type Params<N extends RouteName> = ParamsOf<(typeof routes)[N]>
export type Query<N extends RouteName> = QueryOf<(typeof routes)[N]>
export type Reply<N extends RouteName> = (typeof routes)[N] extends { text: unknown }
  ? string
  : ReplyOf<(typeof routes)[N]>

class ApiError extends Error {
  constructor(readonly problem: Problem) {
    super(problem.detail)
  }
}

/** Any failure, in the one shape that the page shows. */
export function problemOf(error: unknown): Problem {
  if (error instanceof ApiError) return error.problem
  const detail = error instanceof Error ? error.message : String(error)
  return { title: 'Something went wrong', status: 0, code: 'page', detail }
}

/** What the server would answer about a resource that is known to be deleted. */
export function goneError(): Error {
  return new ApiError({ title: 'Not found', status: 404, code: 'notFound', detail: 'It was deleted.' })
}

function noAnswer(status: number, detail: string): ApiError {
  return new ApiError({ title: 'Sextant is unreachable', status, code: 'offline', detail })
}

interface Given<N extends RouteName> {
  query?: Query<N>
  body?: BodyOf<(typeof routes)[N]>
  /** Whether an answer that the server has at hand will do. */
  recent?: boolean
  signal?: AbortSignal
}

export async function call<N extends RouteName>(
  name: N,
  params: Params<N>,
  { query, body, recent, signal }: Given<N> = {},
): Promise<Reply<N>> {
  const route: Route = routes[name]
  const response = await send(urlOf(route.path, params) + searchString({ ...query, recent }), {
    signal,
    method: route.method.toUpperCase(),
    ...(route.method !== 'get' && {
      headers: { 'Content-Type': 'application/json' },
      body: JSON.stringify(body ?? {}),
    }),
  }).catch(() => {
    throw noAnswer(0, 'The Sextant server did not answer. Check your connection, and that it is running.')
  })
  if (response.ok && route.text) return (await response.text()) as Reply<N>
  if (response.ok) return (route.reply ? await response.json() : undefined) as Reply<N>

  const problem = problemSchema.safeParse(await response.json().catch(() => undefined))
  if (problem.success) throw new ApiError(problem.data)
  throw noAnswer(
    response.status,
    `Something between you and Sextant answered with status ${response.status}.`,
  )
}
