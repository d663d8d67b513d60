import { deepEqual, type Inputs, isEmpty, isSecret, own, SECRET } from '@sextant/resources'
import {
  type Bundle,
  bundle,
  describeFlaw,
  mapOf,
  MASK,
  sameValue,
  settingsOf,
} from '@sextant/resources/heat'

import type { Draft, Updating } from '../../driver.ts'
import { invalid, ProblemError } from '../../problem.ts'
import type { Contents } from './contents.ts'
import { lossOf } from './losses.ts'
import { previewUpdate } from './preview.ts'
import type { Stack } from './read.ts'
import { readResources } from './resources.ts'
import { mapValues, sourceOf, unseal } from './secrets.ts'
import { checkedBundle, templateOnWire } from './source.ts'
import { update } from './steps.ts'

type Update = Updating<Stack, Contents>

/** Heat's own clock starts after ours, and its failure says more than our timeout would. */
export const limitOf = ({ timeout = 60 }: { timeout?: number }) => ({ timeoutMs: (timeout + 10) * 60_000 })

export const warnOfStrays = ({ strays }: Bundle): string[] =>
  strays.map((stray) => `${describeFlaw(stray)} The file of that name in the top folder is used instead.`)

/** The values that inputs give to parameters, through the environment or directly. One that is not known is `SECRET`. */
export function valuesOf(inputs: Inputs, { environment }: Bundle): Inputs {
  return {
    ...mapOf(environment.parameters),
    ...mapValues(mapOf(inputs.parameters), (value) => unseal(value) ?? SECRET),
  }
}

export function requireKnown(values: Inputs, why: string): void {
  const unknown = Object.keys(values).filter((name) => isSecret(values[name]) || values[name] === MASK)
  const message = `${why}, and Heat does not tell this hidden value. Enter it again.`
  if (unknown.length > 0) throw invalid(...unknown.map((name) => ({ path: `parameters.${name}`, message })))
}

/** A patch merges maps key by key, and so can take nothing away. */
function drops(old: unknown, next: unknown): boolean {
  return Object.keys(mapOf(old)).some((key) => own(next, key) === undefined)
}

function requestFor({ live, present, wanted, changed, options }: Update, sent: Bundle) {
  const { environment: stored = {}, template, given = {}, form } = live.facts ?? {}
  const earlier = bundle(sourceOf(present))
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
  if (needsWhole) {
    const masked = mapValues(mapOf(stored.parameter_defaults), (value, name) =>
      value === MASK &&
      own(earlier.environment.parameter_defaults, name) === undefined &&
      own(values, name) === undefined
        ? (own(settings.parameter_defaults, name) ?? MASK)
        : undefined,
    )
    requireKnown(
      { ...masked, ...values },
      'Taking something out of the environment means sending all of the stack again',
    )
    const body = {
      ...(isNewTemplate || sent.template ? templateOnWire(wanted, sent) : { template }),
      files: sent.files,
      environment: settings,
      parameters: values,
      tags: wanted.tags?.join(',') || undefined,
      ...common,
    }
    return { method: 'PUT', body } as const
  }

  const isInPlace = (value: unknown, name: string) => {
    const parameter = form?.parameters.find((each) => each.name === name)
    return (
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
  return { method: 'PATCH', body } as const
}

export async function planUpdate(planning: Update): Promise<Draft> {
  const { ctx, live, wanted, changed } = planning
  if (/^(SUSPEND|DELETE)_/.test(live.status ?? '')) {
    const advice = live.status?.startsWith('SUSPEND') ? 'is suspended. Resume it first' : 'is being deleted'
    throw new ProblemError('conflict', `Heat cannot update ${live.name}, which ${advice}.`)
  }
  const isNew = changed.has('templateOpts') || changed.has('environmentOpts')
  const sent = isNew ? checkedBundle(wanted) : bundle(sourceOf(wanted))
  const request = requestFor(planning, sent)
  const resources = await readResources(ctx, live)
  const parts = await previewUpdate(ctx, live, resources, request)

  const placed = parts.map((part) => ({
    ...part,
    present: resources.find(({ path }) => deepEqual(path, part.path)),
  }))
  const doomed = placed
    .filter(
      ({ change, present }) => (change === 'replaced' || change === 'deleted') && !present?.nestedStackId,
    )
    .map(({ present, change, ...part }) => ({
      resource: present ?? { ...part, link: null },
      fate: change === 'deleted' ? 'is deleted' : 'is replaced by a new one',
    }))
  const servers = placed.filter(
    ({ change, present }) => change === 'updated' && present?.link?.kind === 'instance',
  )
  const rollsBack = wanted.disableRollback === false
  return {
    ...lossOf(doomed),
    steps: [
      update(
        `Update stack ${live.name}`,
        { name: live.name, ...request },
        // Without a rollback, Heat keeps the new template even if the update fails.
        { ...limitOf(wanted), ...(!rollsBack && { settlesWhenSent: true }) },
      ),
    ],
    parts,
    warnings: [
      ...warnOfStrays(sent),
      ...(servers.length > 0
        ? [
            `Heat does not say how it updates ${servers.map(({ path }) => path.join(' / ')).join(', ')}. A new flavor restarts an instance, and a new image wipes its root disk.`,
          ]
        : []),
      ...(doomed.some(({ fate }) => fate !== 'is deleted')
        ? [
            'Heat’s preview does not follow a replacement through: what refers to a replaced resource may be replaced too.',
          ]
        : []),
    ],
    downtime: servers.length > 0 || doomed.some(({ resource }) => resource.link !== null),
  }
}
