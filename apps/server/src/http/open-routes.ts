/** The routes that need no sign-in. */
import { ProblemError } from '@sextant/engine'
import { openRoutes, SIGN_IN_METHODS } from '@sextant/resources'
import { Router } from 'express'
import { rateLimit } from 'express-rate-limit'

import type { Sessions } from '../auth/sessions.ts'
import type { Clouds } from '../clouds.ts'
import { expressPath, mount } from './mount.ts'
import { describeApi } from './openapi.ts'

const FAILED_SIGN_INS = { limit: 50, windowMs: 5 * 60_000 }

const anyone = () => Promise.resolve()

export function openRouter(clouds: Clouds, sessions: Sessions): Router {
  const router = Router()
  let document: object | undefined
  router.get('/openapi.json', (_request, response) => void response.json((document ??= describeApi())))

  mount(router, openRoutes.listClouds, anyone, () => ({
    items: [...clouds.byName.keys()].map((name) => ({
      name,
      methods: [...SIGN_IN_METHODS],
      simulated: clouds.simulated,
    })),
  }))

  router.post(
    expressPath(openRoutes.signIn.path),
    rateLimit({
      ...FAILED_SIGN_INS,
      skipSuccessfulRequests: true,
      requestWasSuccessful: (_request, response) => response.statusCode !== 401,
      validate: false,
      handler: (_request, _response, next) =>
        next(
          new ProblemError(
            'rateLimited',
            'Too many failed sign-ins from this address. Try again in a few minutes.',
          ),
        ),
    }),
  )
  mount(router, openRoutes.signIn, anyone, ({ request, response, params, body }) =>
    sessions.signIn(request, response, params.cloud, body),
  )
  mount(router, openRoutes.getSession, anyone, ({ request, params }) =>
    sessions.describe(request, params.cloud),
  )
  mount(router, openRoutes.signOut, anyone, ({ request, params }) => sessions.signOut(request, params.cloud))
  return router
}
