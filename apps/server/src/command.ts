import { setFlagsFromString } from 'node:v8'

import { ConfigError } from '@sextant/openstack'

import { commandIn } from './cli/arguments.ts'
import type { PageServer } from './http/page.ts'
import { createLog } from './log.ts'
import { readOptions, StartError, USAGE } from './options.ts'
import { VERSION } from './version.ts'

const say = (line: string) => process.stdout.write(`${line}\n`)

async function serve(page: PageServer): Promise<unknown> {
  const options = readOptions(process.argv.slice(2), process.env)
  if (options === 'help') return say(USAGE)
  if (options === 'version') return say(VERSION)

  // Polling makes much garbage, and V8 would let the heap grow to four times what is in use before collecting it.
  setFlagsFromString('--heap-growing-percent=100')
  const { startServer } = await import('./server.ts')
  const { url, simulated, links, close } = await startServer(options, page, createLog('info'))
  say(`Sextant is at ${url}`)
  if (simulated) say('The cloud is simulated. Sign in as demo, with the password demo.')
  for (const link of links) say(`Sign in to ${link.cloud}, once: ${link.url}`)

  // A terminal sends its signal to npm and to us, and npm passes it on, so it may come twice.
  let closing: Promise<unknown> | undefined
  for (const signal of ['SIGINT', 'SIGTERM'])
    process.on(signal, () => void (closing ??= close().finally(() => process.exit())))
  return undefined
}

/** The `sextant` command. People read its output; its JSON log goes to standard error. */
export async function runCommand(page: PageServer): Promise<void> {
  const argv = process.argv.slice(2)
  const command = commandIn(argv)
  if (command) return (await import('./cli/run.ts')).run(command, argv)
  try {
    await serve(page)
  } catch (error) {
    if (!(error instanceof StartError || error instanceof ConfigError)) throw error
    process.stderr.write(`sextant: ${error.message}\n`)
    process.exitCode = 1
  }
}
