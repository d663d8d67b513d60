/** The routes whose answers all tabs of a login share, so that many tabs cost the cloud what one does. */
import { type Engine, invalid, type Reading, type Viewer } from '@sextant/engine'
import { readKey, type Route, scopedRoutes, urlOf, type Watch } from '@sextant/resources'
import type { Request } from 'express'

import type { Admitted, Handlers } from './handlers.ts'
import { check } from './mount.ts'

type Asked = Omit<NonNullable<Watch['read']>, 'query'> & { query?: object }
type Handler = (call: Omit<Asked, 'name'>, admitted: Admitted) => unknown

const routeNamed = (name: string): Route | undefined =>
  Object.hasOwn(scopedRoutes, name) ? scopedRoutes[name as keyof Handlers] : undefined

export class SharedReads {
  readonly #engine: Engine
  readonly #handlers: Record<string, Handler | undefined>

  constructor(engine: Engine, handlers: Handlers) {
    this.#engine = engine
    // The handlers of these routes use nothing of a call but its parameters and its query.
    this.#handlers = handlers as never
  }

  /** The handler to mount: a request without `recent`, as scripts send, shares nothing. */
  handlerOf(name: keyof Handlers): Handlers[keyof Handlers] {
    const { everyMs }: Route = scopedRoutes[name]
    const handle = this.#handlers[name]
    if (!everyMs) return handle as never
    return ((call: Asked & { request: Request }, admitted: Admitted) => {
      const { recent } = call.request.query
      if (recent !== 'true' && recent !== 'false') return handle?.(call, admitted)
      const reading = this.#readingOf(admitted.viewer, { ...call, name })
      return this.#engine.inventory.share(admitted.viewer, reading, recent === 'false')
    }) as never
  }

  /** What a page asked to watch, once checked as a request for it would be. */
  watched(viewer: Viewer, { name, params, query }: NonNullable<Watch['read']>): Reading {
    const route = routeNamed(name)
    if (!route?.everyMs) throw invalid({ path: 'read.name', message: `${name} cannot be watched.` })
    const checked = route.query && check(route.query, query)
    return this.#readingOf(viewer, { name, params: { ...params, ...viewer.scope }, query: checked })
  }

  #readingOf(viewer: Viewer, { name, params, query }: Asked): Reading {
    const { path = '', everyMs = 0 } = routeNamed(name) ?? {}
    const [, named] = /\/resources\/(\w+)\//.exec(path) ?? []
    const [kind, id] = [named ?? params.kind, params.id]
    return {
      key: readKey(urlOf(path, params), query),
      about: kind && id ? { kind, id } : undefined,
      everyMs,
      read: async () => this.#handlers[name]?.({ params, query }, { viewer, ctx: await viewer.context() }),
    }
  }
}
