/** The two ways to open an event stream: for one scope, and for all that a browser's tabs show. */
import { type Engine, ProblemError, toProblem } from '@sextant/engine'
import { EVENTS_PATH, PAGE_EVENTS_PATH, type Watch, watchRequestSchema } from '@sextant/resources'
import { type Request, Router } from 'express'

import type { Sessions } from '../auth/sessions.ts'
import { streamEvents, type Subscription } from './events.ts'
import type { Routes } from './handlers.ts'
import { check, expressPath, paramsOf, readBody } from './mount.ts'
import type { SharedReads } from './shared-reads.ts'

/** Each costs a call to Keystone. */
const MOST_SCOPES = 50

export function eventRouter(engine: Engine, sessions: Sessions, reads: SharedReads): Router {
  async function admit(request: Request, scope: Watch['scope']) {
    const viewer = await sessions.viewer(request, scope)
    await viewer.context()
    return viewer
  }

  /** One tab whose login has ended must not cut off the others. */
  async function subscriptionOf(
    request: Request,
    scope: Watch['scope'],
    watches: Watch[],
  ): Promise<Subscription> {
    const viewer = await admit(request, scope).catch((error: unknown) => {
      if (toProblem(error).status >= 500) throw error
    })
    if (!viewer) return { scope, watched: [] }
    const watched = watches.flatMap(({ list, read }) => list ?? (read ? reads.watched(viewer, read) : []))
    return { scope, viewer, watched }
  }

  return Router()
    .get(expressPath(EVENTS_PATH), async (request, response) => {
      const { cloud, projectId, region } = paramsOf<Routes['getScope']>(request)
      const viewer = await admit(request, { cloud, projectId, region })
      const kinds = typeof request.query.kinds === 'string' ? request.query.kinds.match(/[^,]+/g) : null
      const watched = [...new Set(kinds)].map((kind) => ({ kind }))
      streamEvents(engine, [{ scope: viewer.scope, viewer, watched }], response, false)
    })
    .post(PAGE_EVENTS_PATH, async (request, response) => {
      const { watches } = check(watchRequestSchema, await readBody(request, response))
      const scopes = new Map(watches.map(({ scope }) => [JSON.stringify(scope), scope]))
      if (scopes.size < 1 || scopes.size > MOST_SCOPES)
        throw new ProblemError('badRequest', `A stream follows 1 to ${MOST_SCOPES} projects and regions.`)
      const all = [...scopes].map(([key, scope]) =>
        subscriptionOf(
          request,
          scope,
          watches.filter((each) => JSON.stringify(each.scope) === key),
        ),
      )
      streamEvents(engine, await Promise.all(all), response, true)
    })
}
