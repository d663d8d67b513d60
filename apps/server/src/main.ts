import { fileURLToPath } from 'node:url'

import { runCommand } from './command.ts'

// The bundle sits in dist/server, beside the page. The source is run only by those who work on it.
const folder = import.meta.url.endsWith('.ts') ? '../../../dist/web' : '../web'

// Only the server needs Express, so the other commands start without it.
await runCommand(async (server) => {
  const { builtPage } = await import('./http/page.ts')
  return builtPage(fileURLToPath(new URL(folder, import.meta.url)))(server)
})
