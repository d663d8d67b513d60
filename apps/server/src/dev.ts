/** The command for development: the same server and policies, with the page live from its sources. */
import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'

import { Router } from 'express'
import { createServer } from 'vite'

import { runCommand } from './command.ts'
import { serveIndex } from './http/page.ts'

const root = fileURLToPath(new URL('../../web', import.meta.url))

await runCommand(async (server) => {
  const vite = await createServer({
    root,
    appType: 'custom',
    server: { middlewareMode: true, hmr: { server } },
  })
  const index = serveIndex(async (url) =>
    vite.transformIndexHtml(url, await readFile(join(root, 'index.html'), 'utf8')),
  )
  return { router: Router().use(vite.middlewares).get('/{*any}', index), close: () => vite.close() }
})
