/** The server with short leases and polls, as a process of its own so that a test can kill it. */
import { pino } from 'pino'

import { builtPage } from '../http/page.ts'
import { readOptions } from '../options.ts'
import { startServer } from '../server.ts'

const timing = { leaseMs: 1000, firstPollMs: 20, settleMs: 20 }
const { url } = await startServer(
  readOptions(process.argv.slice(2), {}),
  builtPage('/nowhere'),
  pino({ level: 'error' }, process.stderr),
  timing,
)
process.stdout.write(url)
