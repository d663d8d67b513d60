import { isForeseen, problemOf, toProblem } from '@sextant/engine'
import { isObject, type Problem } from '@sextant/resources'
import type { ErrorRequestHandler } from 'express'

import { MAX_BODY } from './mount.ts'

/** Express and its body parser raise these. Their messages may quote the body, which may hold a password. */
function requestProblem(error: unknown): Problem | undefined {
  if (!isObject(error) || typeof error.status !== 'number' || error.status >= 500) return undefined
  if (error.status === 404) return problemOf('notFound', 'There is nothing at this address.')
  if (error.status === 413) return problemOf('tooLarge', `A request may hold at most ${MAX_BODY}.`)
  if (error.status === 415) return problemOf('unsupportedMediaType', 'Send JSON in UTF-8.')
  return problemOf(
    'badRequest',
    error.type === 'entity.parse.failed' ? 'The body is not a JSON object.' : 'The request cannot be read.',
  )
}

export const sendProblem: ErrorRequestHandler = (error: unknown, request, response, _next) => {
  const problem = (isForeseen(error) ? undefined : requestProblem(error)) ?? toProblem(error)
  if (problem.code === 'internal') request.log.error({ err: error }, 'request failed unexpectedly')
  response.locals.problem = { code: problem.code, requestId: problem.requestId }
  if (response.headersSent) response.destroy()
  else response.status(problem.status).type('application/problem+json').json(problem)
}
