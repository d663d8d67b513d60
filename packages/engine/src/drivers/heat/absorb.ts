/** Gives a stack's inputs as they are tracked: with the values that are left out kept, and every secret sealed. */
import {
  deepEqual,
  DEFAULT,
  type FieldError,
  type Inputs,
  isEmpty,
  isSecret,
  own,
  type ParameterForm,
} from '@sextant/resources'
import { type Bundle, bundle, checkValue, mapOf, MASK, namesGivenBy } from '@sextant/resources/heat'

import type { Absorbing } from '../../driver.ts'
import { invalid } from '../../problem.ts'
import { mapValues } from '../../walk.ts'
import { type Contents, isEmptied } from './contents.ts'
import type { Stack } from './read.ts'
import { seal, sourceOf, unseal } from './secrets.ts'
import { checkedBundle, formFor } from './source.ts'

/** A mask that comes back means "as it is", whether Sextant's or Heat's. */
const isMask = (value: unknown) => value === MASK || unseal(value) === undefined

/** A text that gives a hidden parameter its value is a secret as a whole, whether or not it is in use. */
function sealTexts({ templateOpts, environmentOpts }: Inputs, sent: Bundle, hidden: Set<string>): Inputs {
  const tells = (text: unknown) =>
    typeof text === 'string' && namesGivenBy(text).some((name) => hidden.has(name))
  const [misplaced] =
    Object.entries(mapOf(mapOf(templateOpts).Files)).find(
      ([name, text]) => !(name in sent.files) && tells(text),
    ) ?? []
  if (misplaced) {
    const message = `${misplaced} is an environment with hidden values. Give it in environmentOpts, where it stays secret.`
    throw invalid({ path: 'templateOpts', message })
  }
  const sealed = (text: unknown) => (tells(text) ? seal(text) : text)
  return mapValues(mapOf(environmentOpts), (value, key) =>
    key === 'Files' ? mapValues(mapOf(value), sealed) : sealed(value),
  )
}

function checkParameters(form: ParameterForm, given: Inputs, existing: Inputs): FieldError[] {
  return Object.entries(given).flatMap(([name, value]) => {
    const parameter = form.parameters.find((each) => each.name === name)
    const blamed = (message?: string) => (message ? [{ path: `parameters.${name}`, message }] : [])
    const exists = own(existing, name) !== undefined
    // A value may be sent back as it was read although the new template has dropped its parameter.
    if (!parameter) return exists ? [] : blamed(`The template has no parameter named ${name}.`)
    if (value === null) return blamed('To go back to the default, send {"$default":true}.')
    if (deepEqual(value, DEFAULT)) return []
    if (isMask(value)) return exists ? [] : blamed('There is no value to keep. Enter one.')
    return blamed(checkValue(parameter, unseal(value), { patterns: false }))
  })
}

/** The values that stay unless the change names them. */
function keptValues(
  { given, live, tracked }: Absorbing<Stack, Contents>,
  sent: Bundle,
  hidden: Set<string>,
): Inputs {
  if (!live || given.parameters === null) return {}
  const present = mapOf(live.inputs.parameters)
  if (!('environmentOpts' in given)) return present
  const isProvided = (name: string) => own(sent.environment.parameters, name) !== undefined
  // Heat does not tell which values came from an environment. Only one that was given here outranks a new one.
  const isOurs = (name: string) => tracked?.madeHere && !isMask(own(tracked.resolved.parameters, name))
  const earlier = mapOf(bundle(sourceOf(live.inputs)).environment.parameters)
  return {
    ...mapValues(earlier, (value, name) => (hidden.has(name) && !isProvided(name) ? value : undefined)),
    ...mapValues(present, (value, name) => (isProvided(name) && !isOurs(name) ? undefined : value)),
  }
}

export async function absorb(absorbing: Absorbing<Stack, Contents>): Promise<Inputs> {
  const { ctx, given, live } = absorbing
  if (!['templateOpts', 'environmentOpts', 'parameters'].some((name) => name in given)) return given
  const present: Inputs = live?.inputs ?? {}
  const inputs = { ...present, ...given }
  const { Files, ...texts } = mapOf(given.environmentOpts)
  if ([...Object.values(texts), ...Object.values(mapOf(Files))].some((text) => unseal(text) === undefined))
    throw invalid({
      path: 'environmentOpts',
      message: 'Sextant does not have this secret text. Give it again.',
    })

  const isNew = (name: string) => !deepEqual(inputs[name], present[name])
  const sent =
    isNew('templateOpts') || isNew('environmentOpts') ? checkedBundle(inputs) : bundle(sourceOf(inputs))
  const known = live && !isEmptied(live) && !isNew('templateOpts') ? live.facts?.form : undefined
  const form = known ?? (await formFor(ctx, inputs, sent))
  const hidden = new Set([
    ...sent.hidden,
    ...form.parameters.filter((each) => each.hidden).map(({ name }) => name),
  ])
  const environmentOpts = sealTexts(inputs, sent, hidden)

  const [kept, asked] = [keptValues(absorbing, sent, hidden), mapOf(given.parameters)]
  const errors = checkParameters(form, asked, { ...kept, ...live?.outputs.allParameters })
  if (errors.length > 0) throw invalid(...errors)
  const parameters = form.parameters.flatMap(({ name, hidden: isHidden }) => {
    const value = own(isMask(own(asked, name)) ? kept : asked, name)
    if (value === undefined || deepEqual(value, DEFAULT)) return []
    return [[name, isHidden || isSecret(value) ? seal(value) : value] as const]
  })
  // Tracking no parameters at all is what shows a change to one that the environment gives as drift.
  const tracksParameters = [parameters, present.parameters, sent.environment.parameters].some(
    (each) => !isEmpty(each),
  )
  return {
    ...given,
    ...(!isEmpty(environmentOpts) && { environmentOpts }),
    ...((tracksParameters || 'parameters' in given) && { parameters: Object.fromEntries(parameters) }),
  }
}
