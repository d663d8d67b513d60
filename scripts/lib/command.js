import { spawnSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'

export const ROOT = fileURLToPath(new URL('../..', import.meta.url))

/** Progress goes to stderr, which leaves stdout to the server's own line. */
export function say(message) {
  process.stderr.write(`sextant: ${message}\n`)
}

export function fail(message) {
  say(message)
  process.exit(1)
}

export function readJson(path) {
  return JSON.parse(readFileSync(path, 'utf8'))
}

/** The command line of a program that an installed package provides. */
export function tool(packageName, program = packageName) {
  const folder = join(ROOT, 'node_modules', packageName)
  const { bin } = readJson(join(folder, 'package.json'))
  return [process.execPath, join(folder, typeof bin === 'string' ? bin : bin[program])]
}

/** The npm that started us, if one did: on Windows, a bare `npm` cannot be spawned without a shell. */
export function npm() {
  const { npm_execpath: path } = process.env
  return path?.endsWith('npm-cli.js') ? [process.execPath, path] : ['npm']
}

function spawn([program, ...args], { env, ...options }) {
  const result = spawnSync(program, args, { cwd: ROOT, env: { ...process.env, ...env }, ...options })
  if (result.signal === 'SIGINT') process.exit(130)
  return result
}

/** Runs a command in the foreground, and tells whether it succeeded. */
export function run(command, options = {}) {
  const { status, error } = spawn(command, { stdio: 'inherit', ...options })
  if (error) say(error.message)
  return status === 0
}

/** Like `run`, but shows the output only after a failure. */
export function runQuietly(command, options = {}) {
  const { status, error, stdout, stderr } = spawn(command, { maxBuffer: Infinity, ...options })
  if (error) say(error.message)
  else if (status !== 0) process.stderr.write(Buffer.concat([stdout, stderr]))
  return status === 0
}

/** npm runs scripts in the checkout's root. Paths in flags are meant from where the user stood. */
export function callersFolder() {
  return process.env.INIT_CWD ?? process.cwd()
}

/**
 * npm passes a signal only to the shell between it and us, and Debian's sh dies without passing it on.
 * Starting the script with `exec` would take that shell away, but fails on Windows.
 */
export function stopWithNpm() {
  if (!process.env.npm_lifecycle_event) return
  const parent = process.ppid
  const watch = setInterval(() => {
    if (process.ppid === parent) return
    clearInterval(watch)
    process.kill(process.pid, 'SIGTERM')
  }, 100).unref()
}
