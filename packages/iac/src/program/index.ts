/** Reads a Pulumi YAML program. */
import {
  type FieldError,
  type Inputs,
  MAX_PROGRAM_RESOURCES,
  type Program,
  type ProgramRequest,
} from '@sextant/resources'

import { readConfig } from './config.ts'
import { child, type Entry, mapOf, parse, spelled } from './document.ts'
import { type Declared, Evaluator } from './evaluate.ts'
import { Fatal, Findings } from './findings.ts'
import { foldPort, foldRules } from './folds.ts'
import type { LookUp } from './functions.ts'
import { toResource } from './inputs.ts'
import { type Draft, readResource } from './resource.ts'
import { typeOf } from './tokens.ts'

export type { LookUp }

/** `openConfig`: the given values that are no secrets. */
type Read = { program: Program; openConfig: Inputs; errors?: undefined } | { errors: FieldError[] }

const SECTIONS = ['config', 'configuration', 'variables', 'resources']

/** The rest of a project file, none of which says what should exist. */
const OTHER_KEYS =
  'name runtime description outputs author website license main backend template plugins packages options stackConfigDir'.split(
    ' ',
  )

/** With room for what is added to it, a key must pass for one in `confirm`. */
const MAX_KEY = 90

const textOf = (entry?: Entry) => (entry && typeof entry.value !== 'object' ? String(entry.value).trim() : '')

function checkOutline(root: Entry, findings: Findings): void {
  const runtime = child(root, 'runtime')
  const language = textOf(child(runtime, 'name') ?? runtime).toLowerCase()
  if (runtime && language !== 'yaml')
    throw new Fatal(runtime.line, `Sextant reads programs in YAML, and this one’s runtime is “${language}”.`)
  if (child(root, 'heat_template_version'))
    throw new Fatal(1, 'This is a Heat template. Create a stack from it.')
  // A file that was cut short must not read as a wish to delete everything.
  if (!child(root, 'resources')?.value)
    throw new Fatal(
      child(root, 'resources')?.line ?? 1,
      'This lists no resources. To remove all of a program’s, write resources: {}.',
    )
  for (const [key, { line, value }] of mapOf(root)) {
    if (!spelled([...SECTIONS, ...OTHER_KEYS], key))
      findings.add(key, line, `A program has no section named ${key}.`)
    else if (spelled(SECTIONS, key) && value !== null && !(value instanceof Map))
      findings.add(key, line, 'Give names and their values.')
  }
}

function declare(section: Entry | undefined, findings: Findings): Map<string, Declared> {
  if (mapOf(section).size > MAX_PROGRAM_RESOURCES)
    throw new Fatal(section?.line ?? 1, 'A program may list at most 5,000 resources.')
  const names = new Set<string>()
  const all = [...mapOf(section)].map(([key, entry]) => {
    const [token, name] = [textOf(child(entry, 'type')), textOf(child(entry, 'name')) || key]
    const type = typeOf(token)
    const blame = (message: string, line = entry.line) => findings.add(`resources.${key}`, line, message)
    if (!type)
      blame(token ? `The type ${token} is not supported.` : 'Give its type.', child(entry, 'type')?.line)
    if ([key, name].some((each) => each.length > MAX_KEY || each !== each.trim() || !each))
      blame(`Use 1 to ${MAX_KEY} characters for a name, with no spaces around them.`)
    const identity = `${typeof type === 'object' ? type.name : token} ${name}`
    if (names.has(identity)) blame(`Another resource of this type has the name ${name}.`)
    names.add(identity)
    return [key, { key, name, entry, type }] as const
  })
  return new Map(all)
}

async function read({ source, config: given = {} }: ProgramRequest, lookUp: LookUp, findings: Findings) {
  const root = parse(source, findings)
  checkOutline(root, findings)
  const name = textOf(child(root, 'name'))
  if (name.length > MAX_KEY)
    throw new Fatal(child(root, 'name')?.line ?? 1, `Use at most ${MAX_KEY} characters for a name.`)
  const config = readConfig(child(root, 'config') ?? child(root, 'configuration'), given, name, findings)
  const variables = mapOf(child(root, 'variables'))
  const resources = declare(child(root, 'resources'), findings)
  for (const [key, { line }] of [...variables, ...mapOf(child(root, 'resources'))]) {
    if ([config.values, variables, resources].filter((map) => map.has(key)).length > 1)
      findings.add(key, line, `${key} is the name of more than one config, variable or resource.`)
  }

  const constants = new Map([['pulumi', { project: name }], ...config.values])
  const evaluator = new Evaluator({ constants, variables, resources, lookUp }, findings)
  for (const [key, entry] of variables) await evaluator.value(entry, `variables.${key}`)
  const drafts: Draft[] = []
  for (const declared of resources.values()) drafts.push(await readResource(declared, evaluator, findings))
  const fitted = foldRules(drafts).flatMap((draft) =>
    typeof draft.type === 'object'
      ? toResource(foldPort(draft, drafts), draft.type, resources, findings)
      : [],
  )
  return {
    program: { name, resources: fitted, secrets: config.secrets, warnings: [...findings.warnings] },
    openConfig: config.open,
  }
}

/** Gives every error at once, each with its line. */
export async function readProgram(request: ProgramRequest, lookUp: LookUp): Promise<Read> {
  const findings = new Findings()
  const result = await read(request, lookUp, findings).catch((error: unknown) => {
    if (!(error instanceof Fatal)) throw error
    findings.add('', error.line, error.message)
  })
  const { errors } = findings
  return result && errors.length === 0 ? result : { errors }
}
