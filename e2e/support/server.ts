import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { closeSync, openSync, readFileSync } from 'node:fs'
import { createInterface } from 'node:readline'

import { serverBundle } from './environment.ts'

export interface Server {
  url: string
  pid?: number
  stop(signal?: NodeJS.Signals): Promise<void>
}

/** Starts the built server as a child, with its log appended to `logFile`. */
export async function startServer(flags: string[], logFile: string): Promise<Server> {
  // A developer's own SEXTANT_DATABASE must not receive test data.
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(SEXTANT|OS)_/.test(name)))
  const log = openSync(logFile, 'a')
  const child = spawn(process.execPath, [serverBundle(), ...flags], { env, stdio: ['ignore', 'pipe', log] })
  closeSync(log)
  const exited = once(child, 'exit')

  async function stop(signal: NodeJS.Signals = 'SIGTERM') {
    child.kill(signal)
    await exited
  }

  for await (const line of child.stdout ? createInterface(child.stdout) : []) {
    const url = /http:\/\/[\w.]+:\d+/.exec(line)?.[0]
    if (url) return { url, pid: child.pid, stop }
  }
  throw new Error(`The server ended before it printed its address:\n${readFileSync(logFile, 'utf8')}`)
}
