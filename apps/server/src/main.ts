import { fileURLToPath } from 'node:url'

import { runCommand } from './command.ts'
import { builtPage } from './http/page.ts'

// The bundle sits in dist/server, beside the page. The source is run only by those who work on it.
const folder = import.meta.url.endsWith('.ts') ? '../../../dist/web' : '../web'

await runCommand(builtPage(fileURLToPath(new URL(folder, import.meta.url))))
