/** The bodies of the calls that make and update a stack. */
import { deepEqual, type Inputs, isEmpty, isSecret, own, SECRET } from '@sextant/resources'
import {
  type Bundle,
  bundle,
  describeFlaw,
  mapOf,
  MASK,
  resolvePath,
  sameValue,
  settingsOf,
  tidy,
} from '@sextant/resources/heat'

import type { Updating } from '../../driver.ts'
import { invalid } from '../../problem.ts'
import { mapValues } from '../../walk.ts'
import { type Contents, isEmptied, type WholeStack } from './contents.ts'
import type { Stack } from './read.ts'
import { sourceOf, unseal } from './secrets.ts'
import { templateOnWire } from './source.ts'

export type Update = Updating<Stack, Contents>

/** Heat's own clock starts after ours, and its failure says more than our timeout would. */
export const limitOf = ({ timeout = 60 }: { timeout?: number }) => ({ timeoutMs: (timeout + 10) * 60_000 })

export function warnOfFiles({ environmentOpts }: Inputs, { strays, files, environments }: Bundle): string[] {
  const unused = Object.keys(mapOf(mapOf(environmentOpts).Files))
    .map((name) => resolvePath('', name))
    .filter((key) => !Object.hasOwn(files, key) && !environments.has(key))
  return [
    ...strays.map(
      (stray) => `${describeFlaw(stray)} The file of that name in the top folder is used instead.`,
    ),
    ...unused.map((key) => `${key} is not used. If it is an environment, list it in environmentOpts.Paths.`),
  ]
}

/** The values that inputs give to parameters, through the environment or directly. One that is not known is `SECRET`. */
export function valuesOf(inputs: Inputs, { environment }: Bundle): Inputs {
  return {
    ...mapOf(environment.parameters),
    ...mapValues(mapOf(inputs.parameters), (value) => unseal(value) ?? SECRET),
  }
}

/**
 * For a call that takes all of a stack, and so every hidden value. `old`: the stack that it is sent for or
 * copied from. Gives the warnings.
 */
export function requireSecrets(values: Inputs, sent: Bundle, why: string, old?: WholeStack): string[] {
  const advice = `${why}, and Heat does not tell the hidden value of`
  const earlier = bundle(sourceOf(old?.inputs ?? {}))
  const isLost = (name: string) =>
    [values, sent.environment.parameter_defaults, earlier.environment.parameter_defaults].every(
      (map) => own(map, name) === undefined,
    )
  const errors = [
    ...Object.keys(values)
      .filter((name) => isSecret(values[name]))
      .map((name) => ({ path: `parameters.${name}`, message: `${advice} ${name}. Enter it again.` })),
    ...Object.entries(mapOf(old?.facts?.environment.parameter_defaults))
      .filter(([name, value]) => value === MASK && isLost(name))
      .map(([name]) => ({
        path: 'environmentOpts',
        message: `${advice} ${name}. Give it under parameter_defaults.`,
      })),
  ]
  if (errors.length > 0) throw invalid(...errors)
  const before = valuesOf(old?.inputs ?? {}, earlier)
  const remembered = Object.keys(values).filter(
    (name) => isSecret(own(old?.facts?.given, name)) && deepEqual(values[name], own(before, name)),
  )
  return remembered.length > 0
    ? [
        `${why}. For ${remembered.join(', ')} that is the value last given to Sextant, so enter it again if it has been changed elsewhere.`,
      ]
    : []
}

/** A file that differs from Heat's only in its line ends goes as Heat has it, or what uses it would be replaced. */
export function withStoredFiles(sent: Bundle, { facts }: WholeStack): Bundle {
  const entries = Object.entries(sent.files).map(([key, text]) => {
    const stored = own(facts?.files, key)
    return [key, typeof stored === 'string' && tidy(stored) === text ? stored : text]
  })
  return { ...sent, files: Object.fromEntries(entries) as Bundle['files'] }
}

/** A patch merges maps key by key, and so can take nothing away. */
function drops(old: unknown, next: unknown): boolean {
  return Object.keys(mapOf(old)).some((key) => own(next, key) === undefined)
}

/** `earlier` is what the present inputs come to, and `sent` the wanted ones. */
export function requestFor(
  { live, present, wanted, changed, options }: Update,
  earlier: Bundle,
  sent: Bundle,
) {
  const { template, given = {}, form } = live.facts ?? {}
  const before = valuesOf(present, earlier)
  const values = valuesOf(wanted, sent)
  const [old, settings] = [settingsOf(earlier.environment), settingsOf(sent.environment)]
  const isNewEnvironment = changed.has('environmentOpts')
  const isNewTemplate = changed.has('templateOpts') || (options.reapply === true && !sent.template)
  const common = {
    disable_rollback: wanted.disableRollback ?? true,
    timeout_mins: wanted.timeout ?? (changed.has('timeout') ? 60 : undefined),
  }

  const [oldRegistry, registry] = [old, settings].map((each) => mapOf(each.resource_registry))
  const needsWhole =
    isNewEnvironment &&
    (drops(old, settings) ||
      drops(old.parameter_defaults, settings.parameter_defaults) ||
      drops(oldRegistry, registry) ||
      drops(oldRegistry?.resources, registry?.resources))
  if (needsWhole || isEmptied(live)) {
    const why = isEmptied(live)
      ? 'The whole stack is sent again'
      : 'Taking something out of the environment means sending the whole stack'
    const warnings = requireSecrets(values, sent, why, live)
    const body = {
      ...(isNewTemplate || sent.template || isEmptied(live) ? templateOnWire(wanted, sent) : { template }),
      files: sent.files,
      environment: settings,
      parameters: values,
      tags: wanted.tags?.join(',') || undefined,
      ...common,
    }
    return { method: 'PUT', body, warnings } as const
  }

  const isInPlace = (value: unknown, name: string) => {
    const parameter = form?.parameters.find((each) => each.name === name)
    return (
      !options.reapply &&
      own(given, name) !== undefined &&
      (parameter ? sameValue(parameter, value, own(before, name)) : deepEqual(value, own(before, name)))
    )
  }
  const cleared = Object.keys(given).filter((name) => own(values, name) === undefined)
  const body = {
    ...(isNewTemplate && templateOnWire(wanted, sent)),
    ...((isNewTemplate || isNewEnvironment) && { files: sent.files }),
    ...(isNewEnvironment && { environment: settings }),
    parameters: mapValues(values, (value, name) =>
      isSecret(value) || isInPlace(value, name) ? undefined : value,
    ),
    ...(!isEmpty(cleared) && { clear_parameters: cleared }),
    ...(changed.has('tags') && { tags: wanted.tags?.join(',') ?? '' }),
    ...common,
  }
  const unseen = cleared.filter((name) => own(present.parameters, name) === undefined)
  const warnings =
    unseen.length > 0 ? [`The environment no longer gives ${unseen.join(', ')}, so the default applies.`] : []
  return { method: 'PATCH', body, warnings } as const
}
