/** The commands for scripts: their flags, their help, and the reading of a command line. */
import { type Given, type Options, optionsOf, readFlag, StartError, tokensOf } from '../options.ts'

/** A name, what stands for its value in the help (nothing for a switch), and what it does. */
type Flag = [name: string, value: string, help: string]

const CONFIG: Flag[] = [
  ['config', 'NAME=VALUE', 'a value for the program’s config; may be repeated'],
  ['config-env', 'NAME=VARIABLE', 'the same, read from a variable: for secrets'],
]
const OUTPUT: Flag = ['output', 'FILE', 'write to this file, and not to standard output']

const COMMANDS = {
  plan: {
    operand: 'FILE',
    summary:
      'Shows what a Pulumi YAML program would change, and changes nothing. FILE may be - for standard input.',
    flags: CONFIG,
  },
  apply: {
    operand: 'FILE',
    summary: 'Plans a Pulumi YAML program and carries the plan out. FILE may be - for standard input.',
    flags: [...CONFIG, ['yes', '', 'do not ask before destroying']],
  },
  drift: {
    operand: '',
    summary:
      'Shows what was changed or deleted outside Sextant. Exits with 2 if anything was, and 1 if it cannot tell.',
    flags: [
      ['kind', 'KIND', 'only this kind, such as instance'],
      ['id', 'ID', 'with --kind: only this resource'],
    ],
  },
  export: {
    operand: '',
    summary: 'Writes the tracked resources as code.',
    flags: [
      ['format', 'FORMAT', 'opentofu (the default), pulumi-ts or pulumi-yaml'],
      ['all', '', 'also what is not tracked'],
      ['kind', 'KIND', 'only this kind, such as instance'],
      ['id', 'ID', 'with --kind: this resource, tracked or not; may be repeated'],
      OUTPUT,
    ],
  },
  kubeconfig: {
    operand: 'CLUSTER',
    summary:
      'Writes an administrator’s kubeconfig for the cluster with this name or id. The key is made on this machine.',
    flags: [OUTPUT, ['yes', '', 'do not ask before replacing that file']],
  },
  resume: {
    operand: 'OPERATION',
    summary:
      'Goes on with an operation that is paused, or whose command was killed, and follows it to its end.',
    flags: [['choice', 'CHOICE', 'the answer to the question that paused it']],
  },
  cancel: {
    operand: 'OPERATION',
    summary: 'Stops an operation between steps, and frees its resources.',
    flags: [],
  },
} satisfies Record<string, { operand: string; summary: string; flags: Flag[] }>

export type CommandName = keyof typeof COMMANDS

const COMMON: Flag[] = [
  ['json', '', 'write one JSON document to standard output, for an error too'],
  ['os-cloud', 'NAME', 'the entry in clouds.yaml to sign in with'],
  ['clouds', 'FILE', 'the clouds.yaml to look in first'],
  ['cloud-name', 'NAME', 'the name that the server has for this cloud (default: worked out)'],
  ['data', 'DIR', 'where state is kept (default: ~/.local/share/sextant)'],
  ['database', 'URL', 'state is kept in PostgreSQL (postgres://…)'],
  ['demo', '', 'use the simulated cloud of a server that is running'],
  ['insecure', '', 'do not check the cloud’s TLS certificate'],
  ['help', '', 'show this'],
]

const SIGN_IN_FLAGS =
  `auth-url auth-type username user-id password passcode token user-domain-name user-domain-id
  project-name project-id project-domain-name project-domain-id domain-name domain-id default-domain
  application-credential-id application-credential-name application-credential-secret
  region-name interface cacert cert key identity-api-version`
    .split(/\s+/)
    .map((name): Flag => [`os-${name}`, 'VALUE', ''])

const SHARED: Flag[] = [...COMMON, ...SIGN_IN_FLAGS, ['os-insecure', '', '']]
const EVERY_FLAG = [...SHARED, ...Object.values(COMMANDS).flatMap(({ flags }): Flag[] => flags)]
const SWITCHES = EVERY_FLAG.filter(([, value]) => !value).map(([name]) => name)
const namesOf = (flags: Flag[]) => flags.map(([name]) => name)

export interface Invocation {
  operand: string
  /** Every value that a flag was given, in order. */
  all(this: void, flag: string): string[]
  last(this: void, flag: string): string | undefined
  has(this: void, flag: string): boolean
  options: Options
  cloudName?: string
  /** The `--os-` flags, under the names that clouds.yaml has for them. */
  signIn: Record<string, string>
}

/** As with the OpenStack CLI, flags may stand before the command. */
export function commandIn(argv: string[]): CommandName | undefined {
  const flags = [...namesOf(EVERY_FLAG), 'host', 'port', 'public-url', 'demo-instances']
  const word = tokensOf(argv, flags, SWITCHES).find((token) => token.kind === 'positional')?.value
  return word && Object.hasOwn(COMMANDS, word) ? (word as CommandName) : undefined
}

export function usageOf(command: CommandName): string[] {
  const { operand, summary, flags } = COMMANDS[command]
  return [
    `Usage: sextant ${`${command} ${operand}`.trim()} [flags]`,
    '',
    summary,
    '',
    ...[...flags, ...COMMON].map(([name, value, help]) => `  ${`--${name} ${value}`.padEnd(28)}${help}`),
    '',
    'It signs in as the OpenStack CLI does: flags such as --os-project-name beat variables such as',
    'OS_PROJECT_NAME, which beat clouds.yaml. --clouds, --cloud-name, --data, --database and --demo are',
    'also variables: --data is SEXTANT_DATA.',
  ]
}

export function readInvocation(
  command: CommandName,
  argv: string[],
  env: NodeJS.ProcessEnv,
): Invocation | 'help' {
  const { operand, flags } = COMMANDS[command]
  const known = namesOf([...flags, ...SHARED])
  const help = `sextant ${command} --help`
  const words: string[] = []
  const values: { name: string; value: string | boolean }[] = []
  for (const token of tokensOf(argv, known, SWITCHES)) {
    if (token.kind === 'positional') words.push(token.value)
    if (token.kind !== 'option') continue
    const flag = readFlag(token, known, SWITCHES, help)
    // Read as set, --yes=false would destroy.
    if (SWITCHES.includes(flag.name) && flag.name !== 'demo' && flag.value !== true)
      throw new StartError(`${token.rawName} takes no value.`)
    if (flag.value === '' && !flag.name.startsWith('os-'))
      throw new StartError(`${token.rawName} needs a value.`)
    values.push(flag)
  }
  const given: Given = Object.fromEntries(values.map(({ name, value }) => [name, value]))
  if (given.help) return 'help'

  const extra = words[operand ? 2 : 1]
  if (operand && !words[1]) throw new StartError(`${operand} is missing. See ${help}.`)
  if (extra !== undefined) throw new StartError(`“${extra}” is one word too many. See ${help}.`)

  const all = (flag: string) => values.filter(({ name }) => name === flag).map(({ value }) => String(value))
  const last = (flag: string) => all(flag).at(-1)
  const signIn = values.filter(({ name }) => name.startsWith('os-') || name === 'insecure')
  return {
    operand: words[1] ?? '',
    all,
    last,
    has: (flag) => flag in given,
    options: optionsOf(given, env, ['clouds', 'data', 'database', 'demo']),
    cloudName: (last('cloud-name') ?? env.SEXTANT_CLOUD_NAME)?.trim() || undefined,
    signIn: Object.fromEntries(signIn.map(({ name, value }) => [name.replace(/^os-/, ''), String(value)])),
  }
}
