/** The routes that answer with code. */
import { type Engine, invalid } from '@sextant/engine'
import type { Request } from 'express'

import { exportCode, showChanges } from '../exports.ts'
import type { Handlers } from './handlers.ts'

/** Host and Origin have been checked against the names that Sextant is served under. */
function originOf({ headers }: Request): string {
  const protocol = headers['x-forwarded-proto'] === 'https' ? 'https' : 'http'
  return headers.origin ?? new URL(`${protocol}://${headers.host}`).origin
}

export function codeHandlers(
  engine: Engine,
): Pick<Handlers, 'exportCode' | 'exportSelection' | 'showChanges' | 'showPlan'> {
  return {
    exportCode({ query: { id, ...choice } }, { ctx }) {
      if (id === undefined) return exportCode(engine, ctx, choice)
      const { kind } = choice
      if (!kind) throw invalid({ path: 'kind', message: 'Say which kind these ids are of.' })
      const ids = [id].flat().flatMap((each) => each.split(',').map((part) => part.trim()))
      return exportCode(engine, ctx, {
        ...choice,
        resources: ids.filter(Boolean).map((each) => ({ kind, id: each })),
      })
    },
    exportSelection: ({ body }, { ctx }) => exportCode(engine, ctx, body),
    showChanges: ({ body: { format, changes }, request }, { ctx }) =>
      showChanges(engine, ctx, { format, origin: originOf(request) }, { request: changes }),
    showPlan: async ({ params, query: { format }, request }, { ctx }) =>
      showChanges(
        engine,
        ctx,
        { format, origin: originOf(request) },
        await engine.plans.stored(ctx, params.id),
      ),
  }
}
