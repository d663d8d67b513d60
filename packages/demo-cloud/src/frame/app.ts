import { randomUUID } from 'node:crypto'

import express, { type ErrorRequestHandler, type Express, type Request, type Response } from 'express'

import type { Cloud } from '../cloud.ts'
import { catchUp, type Machines } from './clock.ts'
import { ApiError, fail } from './errors.ts'
import { negotiate } from './microversions.ts'
import type { Service, Visit } from './service.ts'
import { keystoneError } from './wording.ts'

const REQUEST_ID = 'X-OpenStack-Request-ID'

function toVisit(cloud: Cloud, service: Service, request: Request, response: Response): Visit {
  const header = (name: string) => request.get(name)
  const agreed =
    service.microversions && negotiate(service.microversions, service.microversions.max(cloud), header)
  if (agreed) response.set(agreed.headers)
  const url = new URL(cloud.origin + request.originalUrl)
  return {
    cloud,
    service,
    now: Date.now(),
    requestId: String(response.get(REQUEST_ID)),
    version: agreed?.version ?? 0,
    root: cloud.origin + service.prefix,
    url,
    query: url.searchParams,
    param: (name) => String(request.params[name]),
    header,
    data: () => request.iterator({ destroyOnReturn: false }),
    body(schema) {
      const parsed = schema.safeParse(request.body)
      if (parsed.success) return parsed.data
      const [issue] = parsed.error.issues
      fail(400, issue ? service.invalid(issue, request.body) : parsed.error.message)
    },
  }
}

function toApiError(error: unknown): ApiError {
  if (error instanceof ApiError) return error
  // Express puts a status on what it refuses itself: bad JSON, a body too large, a broken escape in the path.
  if (error instanceof Error && 'status' in error && typeof error.status === 'number') {
    return new ApiError(error.status, `Malformed request: ${error.message}`)
  }
  return new ApiError(500, `Unexpected error in the demo cloud: ${String(error)}`)
}

export function createApp(cloud: Cloud, services: Service[], machines: Machines, save: () => void): Express {
  const app = express().disable('x-powered-by').disable('etag')
  app.use((_request, response, next) => {
    response.set(REQUEST_ID, `req-${randomUUID()}`)
    next()
  })

  for (const service of services) {
    const router = express
      .Router({ caseSensitive: true })
      .use(express.json({ limit: '1mb', type: ['json', 'application/openstack-images-v2.1-json-patch'] }))
    for (const route of service.routes) {
      router[route.method](route.path, async (request, response) => {
        const visit = toVisit(cloud, service, request, response)
        catchUp(cloud, machines, visit.now)
        const { status, headers = {}, body } = await route.handle(visit)
        save()
        response.status(status).set(headers)
        if (body === undefined) response.end()
        else response.json(body)
      })
    }
    router.use((request) => fail(404, `The demo cloud does not serve ${request.method} ${request.path}.`))

    const answerError: ErrorRequestHandler = (thrown, _request, response, _next) => {
      const error = toApiError(thrown)
      // Keystone's middleware answers 401 before the service sees the request.
      response
        .status(error.status)
        .json(error.status === 401 ? keystoneError(error) : service.errorBody(error))
    }
    app.use(service.prefix, router, answerError)
  }
  return app
}
