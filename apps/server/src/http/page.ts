import { readFile } from 'node:fs/promises'
import type { Server } from 'node:http'
import { join } from 'node:path'

import { ProblemError } from '@sextant/engine'
import { type RequestHandler, Router, static as serveStatic } from 'express'

import { nonceOf } from './guards.ts'

/** Serves the single-page app: built, or live from its sources. */
export type PageServer = (server: Server) => Promise<{ router: Router; close?(): Promise<void> }>

/** Answers every address with the one page, which does its own routing. */
export function serveIndex(read: (url: string) => Promise<string>): RequestHandler {
  return async (request, response) => {
    const html = await read(request.originalUrl)
    response
      .set('Cache-Control', 'no-store')
      .type('html')
      .send(html.replaceAll('__CSP_NONCE__', nonceOf(response)))
  }
}

export function builtPage(folder: string): PageServer {
  const read = () =>
    readFile(join(folder, 'index.html'), 'utf8').catch(() => {
      throw new ProblemError('notFound', 'The console has not been built. Start it with npm start.')
    })
  const router = Router()
    // These files have their content's hash in their name.
    .use(
      '/assets',
      serveStatic(join(folder, 'assets'), { immutable: true, maxAge: '1y', fallthrough: false }),
    )
    .use(serveStatic(folder, { index: false }))
    .get('/{*any}', serveIndex(read))
  return () => Promise.resolve({ router })
}
