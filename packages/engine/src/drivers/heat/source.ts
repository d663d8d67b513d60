/** Checks a stack's template, files and parameters, and finds out what is secret among them. */
import { hasCode, type OpenStackError } from '@sextant/openstack'
import {
  deepEqual,
  DEFAULT,
  type FieldError,
  type Inputs,
  isEmpty,
  isSecret,
  kinds,
  own,
  SECRET,
  type ParameterForm,
} from '@sextant/resources'
import {
  type Bundle,
  bundle,
  checkValue,
  describeFlaw,
  formOf,
  mapOf,
  MASK,
  resolvePath,
} from '@sextant/resources/heat'
import { z } from 'zod'

import { type Context, heat } from '../../context.ts'
import type { Absorbing } from '../../driver.ts'
import { invalid, ProblemError } from '../../problem.ts'
import type { Contents } from './contents.ts'
import type { Stack } from './read.ts'
import { mapValues, seal, sourceOf, unseal } from './secrets.ts'

export function checkedBundle(inputs: Inputs): Bundle {
  const sent = bundle(sourceOf(inputs))
  if (sent.flaws.length > 0)
    throw invalid(
      ...sent.flaws.slice(0, 50).map((flaw) => ({ path: flaw.input, message: describeFlaw(flaw) })),
    )
  return sent
}

/** The part of a request that names the template. A URL goes to Heat as it is: Sextant never fetches one. */
export function templateOnWire(inputs: Inputs, { template }: Bundle) {
  return template ? { template: template.text } : { template_url: mapOf(inputs.templateOpts).URL }
}

/** Puts Heat's refusal of a request on the input that it is about. */
export function blame(error: unknown): never {
  if (!hasCode(error, 'badRequest', 'conflict', 'notFound')) throw error
  const { message, requestId, code } = error as OpenStackError
  const name = /Parameter (?:'(.+?)' is invalid|\((.+?)\) was not)/.exec(message)?.slice(1).find(Boolean)
  const path = name ? `parameters.${name}` : code === 'conflict' ? 'name' : 'templateOpts'
  throw new ProblemError('invalid', message, { errors: [{ path, message }], requestId })
}

async function formFor(ctx: Context, inputs: Inputs, sent: Bundle): Promise<ParameterForm> {
  if (sent.template) return sent.template.form
  const body = { ...templateOnWire(inputs, sent), files: sent.files, environment: sent.environment }
  const call = { body, schema: z.record(z.string(), z.unknown()) }
  const form = formOf((await heat(ctx).request('POST', '/validate', call).catch(blame)).data)
  // Heat's answer takes the environment's defaults for the template's own.
  return {
    ...form,
    parameters: form.parameters.map((each) =>
      each.hidden && each.default !== undefined ? { ...each, default: MASK } : each,
    ),
  }
}

export async function readParameterForm(ctx: Context, source: Inputs): Promise<ParameterForm> {
  const errors = kinds.stack.rules(source, 'create')
  if (errors.length > 0) throw invalid(...errors)
  return formFor(ctx, source, checkedBundle(source))
}

/** A text that gives a hidden parameter its value is a secret as a whole. */
function withSealedTexts(environmentOpts: Inputs, { environments }: Bundle, hidden: Set<string>): Inputs {
  const sealed = (text: unknown, path: string) => {
    const { parameters, parameter_defaults } = environments.get(resolvePath('', path)) ?? {}
    const names = Object.keys({ ...mapOf(parameters), ...mapOf(parameter_defaults) })
    return names.some((name) => hidden.has(name)) ? seal(text) : text
  }
  return mapValues(environmentOpts, (value, key) =>
    key === 'Bin' ? sealed(value, '') : key === 'Files' ? mapValues(mapOf(value), sealed) : value,
  )
}

function checkParameters(form: ParameterForm, given: Inputs, present: Inputs, all: Inputs): FieldError[] {
  return Object.entries(given).flatMap(([name, value]) => {
    const parameter = form.parameters.find((each) => each.name === name)
    const blamed = (message?: string) => (message ? [{ path: `parameters.${name}`, message }] : [])
    // A value may be sent back as it was read although the new template has dropped its parameter.
    if (!parameter)
      return name in present || name in all ? [] : blamed(`The template has no parameter named ${name}.`)
    if (deepEqual(value, DEFAULT)) return []
    const clear = unseal(value)
    if (clear === undefined) return name in all ? [] : blamed('There is no value to keep. Enter one.')
    return blamed(checkValue(parameter, clear, { patterns: false }))
  })
}

/**
 * Gives the inputs as they are tracked: the parameters laid over those that the stack has, since one that
 * is left out keeps its value, and every secret sealed.
 */
export async function absorb({ ctx, given, live }: Absorbing<Stack, Contents>): Promise<Inputs> {
  if (!['templateOpts', 'environmentOpts', 'parameters'].some((name) => name in given)) return given
  const present: Inputs = live?.inputs ?? {}
  const inputs = { ...present, ...given }
  const texts = mapOf(given.environmentOpts)
  if (
    [...('Bin' in texts ? [texts.Bin] : []), ...Object.values(mapOf(texts.Files))].some(
      (each) => unseal(each) === undefined,
    )
  )
    throw invalid({
      path: 'environmentOpts',
      message: 'Sextant does not have this secret text. Give it again.',
    })

  const isNew = (name: string) => !deepEqual(inputs[name], present[name])
  const sent =
    isNew('templateOpts') || isNew('environmentOpts') ? checkedBundle(inputs) : bundle(sourceOf(inputs))
  const form = (!isNew('templateOpts') && live?.facts?.form) || (await formFor(ctx, inputs, sent))
  const hidden = new Set([
    ...sent.hidden,
    ...form.parameters.filter((each) => each.hidden).map(({ name }) => name),
  ])

  const kept = given.parameters === null ? {} : mapOf(present.parameters)
  // A mask that comes back means "as it is", whether Sextant's or Heat's.
  const asked = Object.fromEntries(
    Object.entries(mapOf(given.parameters)).map(([name, value]) => [
      name,
      value === undefined || value === MASK ? SECRET : value,
    ]),
  )
  const errors = checkParameters(form, asked, kept, live?.outputs.allParameters ?? {})
  if (errors.length > 0) throw invalid(...errors)
  const parameters = form.parameters.flatMap(({ name, hidden: isHidden }) => {
    const next = own(asked, name)
    const value =
      next === undefined || (isSecret(next) && unseal(next) === undefined) ? own(kept, name) : next
    if (value === undefined || deepEqual(value, DEFAULT)) return []
    return [[name, isHidden || isSecret(value) ? seal(value) : value] as const]
  })
  return {
    ...given,
    ...(inputs.environmentOpts !== undefined &&
      inputs.environmentOpts !== null && {
        environmentOpts: withSealedTexts(mapOf(inputs.environmentOpts), sent, hidden),
      }),
    ...((parameters.length > 0 || 'parameters' in given || !isEmpty(present.parameters)) && {
      parameters: Object.fromEntries(parameters),
    }),
  }
}
