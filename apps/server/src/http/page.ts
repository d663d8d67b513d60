import { readFile } from 'node:fs/promises'
import type { Server } from 'node:http'
import { join } from 'node:path'

import { ProblemError } from '@sextant/engine'
import { type RequestHandler, Router, static as serveStatic } from 'express'
import servePrecompressed from 'express-static-gzip'

import { firstLoadOf } from './first-load.ts'
import { nonceOf } from './guards.ts'

/** Serves the single-page app: built, or live from its sources. */
export type PageServer = (server: Server) => Promise<{ router: Router; close?(): Promise<void> }>

/** Vite's list of the chunks that it built. */
type Manifest = Record<string, { file: string; name?: string; isEntry?: true; imports?: string[] }>

/** The chunks that a page needs. The entry is in the HTML already. */
function chunksOf(manifest: Manifest, page: string | undefined): string[] {
  const keys = new Set(Object.keys(manifest).filter((key) => page && manifest[key]?.name === page))
  for (const key of keys) for (const other of manifest[key]?.imports ?? []) keys.add(other)
  return [...keys].flatMap((key) => manifest[key] ?? []).flatMap(({ file, isEntry }) => (isEntry ? [] : file))
}

/** Answers every address with the one page, which does its own routing. */
export function serveIndex(
  read: (url: string) => Promise<string>,
  readManifest: () => Promise<Manifest> = () => Promise.resolve({}),
): RequestHandler {
  return async (request, response) => {
    const [html, manifest] = await Promise.all([read(request.originalUrl), readManifest()])
    const search = new URLSearchParams(/\?.*/.exec(request.originalUrl)?.[0])
    const { page, reads } = firstLoadOf(request.path, search)
    const preloads = chunksOf(manifest, page).map(
      (file) => `<link rel="modulepreload" crossorigin href="/${file}">`,
    )
    // The nonce is for one reply, so no copy of the HTML may be kept.
    response
      .set('Cache-Control', 'no-store')
      .type('html')
      .send(
        html
          .replaceAll('__CSP_NONCE__', nonceOf(response))
          .replace('</head>', `${preloads.join('')}</head>`)
          // Each is percent-encoded, so none holds a space, a double quote or a bracket.
          .replace('__FIRST_READS__', () => reads.join(' ').replaceAll('&', '&amp;')),
      )
  }
}

export function builtPage(folder: string): PageServer {
  const read = (name: string) =>
    readFile(join(folder, name), 'utf8').catch(() => {
      throw new ProblemError('notFound', 'The console has not been built. Start it with npm start.')
    })
  const index = serveIndex(
    () => read('index.html'),
    async () => JSON.parse(await read('.vite/manifest.json')) as Manifest,
  )
  const assets = servePrecompressed(join(folder, 'assets'), {
    enableBrotli: true,
    orderPreference: ['br'],
    index: false,
    // These files have their content's hash in their name.
    serveStatic: { immutable: true, maxAge: '1y', fallthrough: false },
  })
  const router = Router()
    .use('/assets', assets)
    .use(serveStatic(folder, { index: false }))
    .get('/{*any}', index)
  return () => Promise.resolve({ router })
}
