import { type Engine, ProblemError } from '@sextant/engine'
import { API_ROOT, PAGE_EVENTS_PATH } from '@sextant/resources'
import compression from 'compression'
import express, { type Express, type Request, type RequestHandler, type Response, type Router } from 'express'
import type { Logger } from 'pino'
import { pinoHttp } from 'pino-http'

import type { Sessions } from '../auth/sessions.ts'
import { LINK_ROOT } from '../auth/stored-links.ts'
import type { Clouds } from '../clouds.ts'
import type { SqlStore } from '../store/open.ts'
import { sendProblem } from './errors.ts'
import { type Address, sameOriginOnly, securityHeaders } from './guards.ts'
import { openRouter } from './open-routes.ts'
import { scopedRouter } from './scoped-routes.ts'

interface Parts {
  address: Address
  clouds: Clouds
  engine: Engine
  sessions: Sessions
  store: SqlStore
  log: Logger
  /** The sign-in links and the page. */
  others: Router[]
}

const isRead = ({ method, originalUrl }: Request) =>
  method === 'GET' || originalUrl === API_ROOT + PAGE_EVENTS_PATH

/** Neither headers, queries nor bodies are logged: each can hold a secret. Reads that succeed are too many. */
function requestLog(logger: Logger): RequestHandler {
  const describe = (request: Request, response: Response, { responseTime }: { responseTime: number }) => ({
    method: request.method,
    path: request.originalUrl.startsWith(LINK_ROOT) ? LINK_ROOT : request.originalUrl.split('?')[0],
    status: response.statusCode,
    ms: responseTime,
    ...(response.locals.problem as object | undefined),
  })
  return pinoHttp<Request, Response>({
    logger,
    quietReqLogger: true,
    quietResLogger: true,
    customLogLevel: (request, { statusCode }) =>
      statusCode >= 500 ? 'warn' : isRead(request) && statusCode < 400 ? 'debug' : 'info',
    customSuccessObject: describe,
    customErrorObject: (request, response, _error, value: { responseTime: number }) =>
      describe(request, response, value),
  })
}

const nothingHere: RequestHandler = (request) => {
  throw new ProblemError(
    'notFound',
    `There is no route for ${request.method} at this address. ${API_ROOT}/openapi.json lists them.`,
  )
}

export function createApp({ address, clouds, engine, sessions, store, log, others }: Parts): Express {
  const app = express().disable('x-powered-by').disable('etag')
  // Probes come by whatever name the orchestrator likes, so these two precede the Host check.
  app.get('/healthz', (_request, response) => void response.json({ status: 'ok' }))
  app.get('/readyz', (_request, response) =>
    store.ping().then(
      () => response.json({ status: 'ok' }),
      () => response.status(503).json({ status: 'The database does not answer.' }),
    ),
  )
  app.use(requestLog(log), securityHeaders(address), sameOriginOnly(address), compression())
  app.use('/api', (_request, response, next) => {
    response.set('Cache-Control', 'no-store')
    next()
  })
  app.use(API_ROOT, openRouter(clouds, sessions), scopedRouter(engine, sessions))
  app.use('/api', nothingHere)
  app.use(...others, nothingHere, sendProblem)
  return app
}
