/** The command line, and the variables that stand in for it. */
import { homedir } from 'node:os'
import { join, resolve } from 'node:path'
import { parseArgs } from 'node:util'

import { z } from 'zod'

/** A reason not to start, told in one line. */
export class StartError extends Error {}

export const USAGE = `Usage: sextant [serve] [flags]

Serves the console.

  --clouds FILE             the clouds.yaml to use (default: where the OpenStack CLI looks)
  --demo                    use a simulated cloud (the default when no clouds.yaml is found)
  --demo-instances N        how many instances the simulated project has
  --use-stored-credentials  print a one-time link that signs in with the file's credentials
  --host H                  the address to listen on (default: 127.0.0.1)
  --port N                  the port to listen on; 0 takes any free one (default: 8484)
  --public-url URL          the address that browsers use, behind a proxy
  --data DIR                where state is kept (default: ~/.local/share/sextant)
  --database URL            keep state in PostgreSQL (postgres://…) and not in SQLite
  --inventory-mb N          the most memory that lists may take (default: 512)
  --help, --version

Each flag is also a variable: --public-url is SEXTANT_PUBLIC_URL.

For scripts and cron, each with its own --help:

  sextant plan FILE           show what a Pulumi YAML program would change
  sextant apply FILE          make those changes
  sextant drift               show what was changed outside Sextant; exits with 2 if anything was
  sextant export              write resources as OpenTofu or Pulumi code
  sextant kubeconfig CLUSTER  write a kubeconfig for a cluster
  sextant resume OPERATION    go on with an operation that was left unfinished
  sextant cancel OPERATION    stop one`

function wholeNumber(max: number, min = 0) {
  const error = `must be a whole number from ${min} to ${max}`
  return z
    .string()
    .trim()
    .regex(/^\d+$/, error)
    .transform(Number)
    .pipe(z.number().min(min, error).max(max, error))
}

const toggle = z
  .union([z.boolean(), z.string().trim().pipe(z.stringbool())], 'must be true or false')
  .default(false)
const words = z.string().trim().min(1, 'needs a value')

const flagsSchema = z.object({
  clouds: words.optional(),
  demo: toggle,
  'demo-instances': wholeNumber(100_000).optional(),
  'use-stored-credentials': toggle,
  host: words.default('127.0.0.1'),
  port: wholeNumber(65_535).default(8484),
  'public-url': z
    .url({ protocol: /^https?$/, error: 'must be a URL that starts with https:// or http://' })
    .transform((url) => new URL(url))
    .refine(
      (url) => url.href === `${url.origin}/`,
      'must have no path: Sextant is served from the root of its host',
    )
    .optional(),
  data: words.optional(),
  database: words.regex(/^postgres(ql)?:\/\//, 'must be a URL that starts with postgres://').optional(),
  'inventory-mb': wholeNumber(1_000_000, 1).optional(),
})

const SWITCHES = ['demo', 'use-stored-credentials', 'help', 'version']
const FLAGS = [...Object.keys(flagsSchema.shape), 'help', 'version']

const variableOf = (flag: string) => `SEXTANT_${flag.toUpperCase().replaceAll('-', '_')}`

export interface Options {
  clouds?: string
  demo: boolean
  demoInstances?: number
  useStoredCredentials: boolean
  host: string
  port: number
  publicUrl?: URL
  data: string
  database?: string
  inventoryMb?: number
  secretKey?: string
}

/** Turns a failure into a reason not to start. */
export function explain(what: string): (error: unknown) => never {
  return (error) => {
    if (error instanceof StartError || !(error instanceof Error)) throw error
    throw new StartError(`${what}: ${error.message || (error as NodeJS.ErrnoException).code}.`)
  }
}

export function isLoopback(host: string): boolean {
  return /^(localhost|127(\.\d{1,3}){3}|\[?::1\]?)$/i.test(host)
}

export type Given = Record<string, string | boolean>

/** Not strict, because Node's own complaints run to several lines. */
export function tokensOf(argv: string[], flags: string[], switches: string[]) {
  const options = Object.fromEntries(
    flags.map((flag) => [flag, { type: switches.includes(flag) ? 'boolean' : 'string' } as const]),
  )
  return parseArgs({ args: argv, options, strict: false, tokens: true }).tokens
}

type FlagToken = Extract<ReturnType<typeof tokensOf>[number], { kind: 'option' }>

export function readFlag(token: FlagToken, flags: string[], switches: string[], help = '--help') {
  const name = token.rawName === '-h' ? 'help' : token.name
  if (!flags.includes(name)) throw new StartError(`There is no flag ${token.rawName}. See ${help}.`)
  const lacksValue = token.value === undefined || (!token.inlineValue && token.value.startsWith('--'))
  if (lacksValue && !switches.includes(name)) throw new StartError(`${token.rawName} needs a value.`)
  return { name, value: token.value ?? true }
}

function readArguments(argv: string[]): Given {
  const given: Given = {}
  for (const token of tokensOf(argv, FLAGS, SWITCHES)) {
    if (token.kind === 'positional' && token.value !== 'serve')
      throw new StartError(`There is no command “${token.value}”. See --help.`)
    if (token.kind !== 'option') continue
    const { name, value } = readFlag(token, FLAGS, SWITCHES)
    given[name] = value
  }
  return given
}

export function readOptions(argv: string[], env: NodeJS.ProcessEnv): Options | 'help' | 'version' {
  const given = readArguments(argv)
  if (given.help) return 'help'
  if (given.version) return 'version'
  return optionsOf(given, env)
}

/** Only the `wanted` flags and their variables are read. The rest keep their defaults. */
export function optionsOf(given: Given, env: NodeJS.ProcessEnv, wanted = FLAGS): Options {
  const parsed = flagsSchema.safeParse(
    Object.fromEntries(wanted.map((flag) => [flag, given[flag] ?? (env[variableOf(flag)] || undefined)])),
  )
  if (!parsed.success) {
    const [issue] = parsed.error.issues
    const flag = String(issue?.path[0])
    throw new StartError(`${flag in given ? `--${flag}` : variableOf(flag)} ${issue?.message}.`)
  }

  const flags = parsed.data
  const demo = flags.demo || flags['demo-instances'] !== undefined
  if (demo && flags.clouds) throw new StartError('Use either --demo or --clouds, not both.')
  const isExposed =
    !isLoopback(flags.host) || (flags['public-url'] && !isLoopback(flags['public-url'].hostname))
  if (flags['use-stored-credentials'] && isExposed)
    throw new StartError('--use-stored-credentials works only on loopback.')
  return {
    clouds: flags.clouds,
    demo,
    demoInstances: flags['demo-instances'],
    useStoredCredentials: flags['use-stored-credentials'],
    host: flags.host,
    port: flags.port,
    publicUrl: flags['public-url'],
    data: resolve(flags.data ?? join(env.XDG_DATA_HOME || join(homedir(), '.local', 'share'), 'sextant')),
    database: flags.database,
    inventoryMb: flags['inventory-mb'],
    secretKey: env.SEXTANT_SECRET_KEY || undefined,
  }
}
