/** The command for development: the same server and policies, with the page live from its sources. */
import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'

import { type RequestHandler, Router } from 'express'
import { createServer } from 'vite'

import { runCommand } from './command.ts'
import { serveIndex } from './http/page.ts'

const root = fileURLToPath(new URL('../../web', import.meta.url))

/** After a restart, Vite's client waits for the server in a blob: worker. Blocked, it would never reconnect. */
const allowViteWorker: RequestHandler = (_request, response, next) => {
  const header = 'Content-Security-Policy'
  response.set(header, `${response.get(header)};worker-src 'self' blob:`)
  next()
}

await runCommand(async (server) => {
  const vite = await createServer({
    root,
    appType: 'custom',
    server: { middlewareMode: true, hmr: { server } },
  })
  const index = serveIndex(async (url) =>
    vite.transformIndexHtml(url, await readFile(join(root, 'index.html'), 'utf8')),
  )
  return {
    router: Router().use(allowViteWorker, vite.middlewares).get('/{*any}', index),
    close: () => vite.close(),
  }
})
