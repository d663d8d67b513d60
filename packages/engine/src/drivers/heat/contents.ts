/** Reads a stack's template, files, environment and parameters back as inputs. */
import {
  deepEqual,
  DEFAULT,
  type Inputs,
  own,
  type Parameter,
  type ParameterForm,
  SECRET,
} from '@sextant/resources'
import {
  type Bundle,
  bundle,
  formOf,
  mapOf,
  MASK,
  sameValue,
  settingsOf,
  type Stored,
  tidy,
  unbundle,
} from '@sextant/resources/heat'
import { z } from 'zod'

import { type Context, heat } from '../../context.ts'
import type { Live } from '../../driver.ts'
import type { Tracked } from '../../store.ts'
import { mapValues } from '../../walk.ts'
import { findStack, pathOf, type Stack } from './read.ts'
import { seal, sourceOf, unseal } from './secrets.ts'

export interface Contents extends Stored {
  form: ParameterForm
  /** The parameters that were given a value, here or through an environment. A hidden one is masked. */
  given: Inputs
}

export type WholeStack = Live<Stack, Contents>

const anyMap = z.record(z.string(), z.unknown())

export async function readContents(ctx: Context, live: Live<Stack>): Promise<WholeStack> {
  const get = <T>(part: string, schema: z.ZodType<T>) => heat(ctx).get(`${pathOf(live)}/${part}`, { schema })
  const [template, files, environment, resolved] = await Promise.all([
    get('template', anyMap),
    get('files', z.record(z.string(), z.unknown())),
    get('environment', anyMap),
    findStack({ ...ctx, patienceMs: undefined }, live.id, { outputs: true }),
  ])
  const texts = mapValues(files, (file) => (typeof file === 'string' ? file : JSON.stringify(file)))
  const stored = { template, files: texts as Stored['files'], environment }
  const given = mapValues(mapOf(environment.parameters), (value) => (value === MASK ? SECRET : value))
  const stack = resolved ?? live
  return {
    ...stack,
    inputs: { ...stack.inputs, ...unbundle(stored), parameters: given },
    facts: { ...stored, form: formOf(template), given },
  }
}

const holds = (stored: Stored, { files }: Bundle) =>
  Object.entries(files).every(([key, text]) => {
    const file = own(stored.files, key)
    return typeof file === 'string' && tidy(file) === text
  })

/** Through JSON, as Heat's own copy has been. */
const asSent = (value: unknown): unknown => JSON.parse(JSON.stringify(value ?? null))

function hasTemplate(stored: Stored, inputs: Inputs): boolean {
  const { templateOpts, environmentOpts } = sourceOf(inputs)
  const sent = bundle({ templateOpts, environmentOpts: { Files: environmentOpts?.Files } })
  // What a URL led to, only Heat has seen.
  const isSame = sent.template ? deepEqual(asSent(sent.template.value), stored.template) : !templateOpts?.Bin
  return templateOpts !== undefined && isSame && holds(stored, sent)
}

/** The environment that these inputs come to, if it is the one that Heat has. */
function environmentInPlace(stored: Stored, inputs: Inputs): Inputs | undefined {
  const source = sourceOf(inputs)
  const alone = bundle({ ...source, templateOpts: { Files: source.templateOpts?.Files } })
  const { environment } = bundle(source)
  const [ours, theirs] = [settingsOf(environment), settingsOf(stored.environment)]
  const defaults = mapValues(mapOf(ours.parameter_defaults), (value, name) =>
    mapOf(theirs.parameter_defaults)[name] === MASK ? MASK : value,
  )
  const isSame = deepEqual(asSent(settingsOf({ ...ours, parameter_defaults: defaults })), theirs)
  return isSame && holds(stored, alone) ? environment : undefined
}

/** Rolling back a creation leaves the stack an empty template. */
export const isEmptied = ({ status, facts }: WholeStack): boolean =>
  status === 'ROLLBACK_COMPLETE' && Object.keys(facts?.template ?? {}).length === 1

/** One parameter as an input. `claimed`: its tracked and wanted values. `provided`: the environment's. */
function parameterOf(parameter: Parameter, live: WholeStack, claimed: unknown[], provided: unknown): unknown {
  const [tracked, wanted] = claimed
  const given = own(live.facts?.given, parameter.name)
  if (parameter.hidden) {
    if (given === undefined) return undefined
    return tracked === undefined ? (provided === undefined ? SECRET : undefined) : seal(tracked)
  }
  const value = given ?? own(live.outputs.allParameters, parameter.name)
  const means = (each: unknown) => each !== undefined && sameValue(parameter, each, value)
  const spelling = [wanted, tracked].map(unseal).find(means)
  if (spelling !== undefined) return spelling
  // A plan then shows the value that is being replaced, wherever that came from.
  const isReplaced = unseal(wanted) !== undefined && wanted !== MASK && !deepEqual(wanted, DEFAULT)
  if (tracked !== undefined || isReplaced) return value
  return means(provided) ? undefined : given
}

/**
 * Heat keeps no comments, and reports every value as text. So wherever what was tracked or is wanted means
 * the same as what Heat has, that spelling stands for it.
 */
export function inOwnWords(live: WholeStack, tracked?: Tracked, wanted: Inputs = {}): WholeStack {
  const { facts } = live
  if (!facts) return live
  const ours = tracked?.resolved ?? {}
  if (isEmptied(live) && ours.templateOpts) return { ...live, inputs: { ...live.inputs, ...ours } }
  const asked = { ...ours, ...wanted }
  const isText = (inputs: Inputs) => Boolean(mapOf(inputs.templateOpts).Bin)
  const author = [ours, ...(isText(asked) ? [asked] : [])].find((each) => hasTemplate(facts, each))
  const { templateOpts } = author ?? live.inputs
  const environment = environmentInPlace(facts, { templateOpts, environmentOpts: ours.environmentOpts })
  const { environmentOpts } = environment ? ours : live.inputs

  const parameters = facts.form.parameters
    .map((parameter) => {
      const [provided, ...claimed] = [environment, ours, wanted].map((each) =>
        own(each?.parameters, parameter.name),
      )
      return [parameter.name, parameterOf(parameter, live, claimed, provided)] as const
    })
    .filter(([, value]) => value !== undefined)
  const inputs = { ...live.inputs, templateOpts, environmentOpts, parameters: Object.fromEntries(parameters) }
  const fetchedTemplate = (author && !isText(author) && live.inputs.templateOpts?.Bin) || null
  return { ...live, inputs: inputs as WholeStack['inputs'], outputs: { ...live.outputs, fetchedTemplate } }
}
