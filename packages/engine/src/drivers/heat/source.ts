/** Checks a stack's template and files, here and with Heat. */
import { hasCode, type OpenStackError } from '@sextant/openstack'
import { type Inputs, kinds, type ParameterForm } from '@sextant/resources'
import { type Bundle, bundle, describeFlaw, formOf, mapOf, MASK } from '@sextant/resources/heat'
import { z } from 'zod'

import { type Context, heat } from '../../context.ts'
import { invalid, ProblemError } from '../../problem.ts'
import { sourceOf } from './secrets.ts'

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

export async function formFor(ctx: Context, inputs: Inputs, sent: Bundle): Promise<ParameterForm> {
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
