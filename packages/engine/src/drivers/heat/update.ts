import {
  deepEqual,
  type Inputs,
  isSecret,
  own,
  type PartChange,
  SECRET,
  type StackResource,
} from '@sextant/resources'
import { type Bundle, bundle } from '@sextant/resources/heat'

import { type Draft, joinDrafts } from '../../driver.ts'
import { ProblemError } from '../../problem.ts'
import { mapValues } from '../../walk.ts'
import { Definitions } from './definitions.ts'
import { withoutFalseAlarms } from './false-alarms.ts'
import { type Doom, lossOf } from './losses.ts'
import { previewUpdate } from './preview.ts'
import { limitOf, requestFor, type Update, valuesOf, warnOfFiles, withStoredFiles } from './request.ts'
import { isFailure, readResources } from './resources.ts'
import { sourceOf } from './secrets.ts'
import { checkedBundle } from './source.ts'
import { update } from './steps.ts'

interface Sides {
  before?: Definitions
  after?: Definitions
}

/** Neither, where only Heat can compare them: with a URL to fetch, or with other types in the registry. */
function sidesOf(
  { live: { facts }, present, wanted }: Update,
  earlier: Bundle,
  sent: Bundle,
  body: Inputs,
): Sides {
  if (
    !facts ||
    'template_url' in body ||
    !deepEqual(earlier.environment.resource_registry, sent.environment.resource_registry)
  )
    return {}
  const template = sent.template?.value ?? facts.template
  const files = { ...facts.files, ...sent.files }
  // A hidden value that is sent again may have been changed elsewhere since Sextant last sent it.
  const values = mapValues(valuesOf(present, earlier), (value, name) =>
    isSecret(own(facts.given, name)) && own(body.parameters, name) !== undefined ? SECRET : value,
  )
  return {
    before: new Definitions({ ...facts, environment: earlier.environment }, values),
    after: new Definitions({ template, files, environment: sent.environment }, valuesOf(wanted, sent)),
  }
}

const namesOf = (parts: { path: string[] }[]) => parts.map(({ path }) => path.join(' / ')).join(', ')

/** Heat calls an instance updated whether it is renamed, resized or rebuilt. */
function judgeInstances(instances: StackResource[], sides: Sides): Draft {
  const changes = (property: string) => (instance: StackResource) => {
    const [old, next] = [sides.before, sides.after].map((side) =>
      side?.at(instance.path)?.properties.get(property),
    )
    return old?.digest !== next?.digest
  }
  const unclear = instances.filter(({ path }) => !sides.before?.at(path) || !sides.after?.at(path))
  const rebuilt = instances.filter((each) => !unclear.includes(each)).filter(changes('image'))
  const warning = `Heat does not say how it updates ${namesOf(unclear)}. A new flavor restarts an instance, and a new image wipes its root disk.`
  return {
    steps: [],
    ...lossOf(
      rebuilt.map((resource) => ({
        resource,
        fate: 'is rebuilt from another image, which wipes its root disk',
      })),
    ),
    warnings: unclear.length > 0 ? [warning] : [],
    downtime: unclear.length + rebuilt.length > 0 || instances.some(changes('flavor')),
  }
}

function judge(parts: PartChange[], resources: Map<string, StackResource>, sides: Sides): Draft {
  const placed = parts.map((part) => ({ ...part, resource: resources.get(part.path.join('/')) }))
  const doomed = placed
    .filter(
      ({ change, resource }) => (change === 'replaced' || change === 'deleted') && !resource?.nestedStackId,
    )
    .map(({ resource, change, ...part }): Doom => ({
      resource: resource ?? { ...part, link: null },
      fate: change === 'deleted' ? 'is deleted' : 'is replaced by a new one',
    }))
  const doubtful = placed.filter(
    ({ path, change, resource }) =>
      change === 'replaced' &&
      !isFailure(resource?.status ?? null) &&
      sides.after?.at(path)?.uses.length !== 0,
  )
  const warning = `Heat’s preview overstates what refers to other resources, so it may get by without replacing ${namesOf(doubtful)}.`
  const instances = placed.flatMap(({ change, resource }) =>
    change === 'updated' && resource?.link?.kind === 'instance' ? resource : [],
  )
  return joinDrafts(
    {
      steps: [],
      ...lossOf(doomed),
      warnings: doubtful.length > 0 ? [warning] : [],
      downtime: doomed.some(({ resource }) => resource.link !== null),
    },
    judgeInstances(instances, sides),
  )
}

export async function planUpdate(planning: Update): Promise<Draft> {
  const { ctx, live, present, wanted, changed } = planning
  if (/^(SUSPEND|DELETE)_/.test(live.status ?? '')) {
    const advice = live.status?.startsWith('SUSPEND') ? 'is suspended. Resume it first' : 'is being deleted'
    throw new ProblemError('conflict', `Heat cannot update ${live.name}, which ${advice}.`)
  }
  const isNew = changed.has('templateOpts') || changed.has('environmentOpts')
  const earlier = bundle(sourceOf(present))
  const sent = withStoredFiles(isNew ? checkedBundle(wanted) : earlier, live)
  const { warnings, ...request } = requestFor(planning, earlier, sent)
  const all = await readResources(ctx, live)
  const foreseen = await previewUpdate(ctx, live, all, request)

  const resources = new Map(all.map((resource) => [resource.path.join('/'), resource]))
  const isSound = (path: string[]) =>
    /^(?!INIT|DELETE).*_COMPLETE$/.test(resources.get(path.join('/'))?.status ?? '')
  // After an unfinished update, the stack's template is not what all its resources were made from.
  const isInStep = !/^(UPDATE|ROLLBACK)_(FAILED|IN_PROGRESS)$/.test(live.status ?? '')
  const { before, after } = sidesOf(planning, earlier, sent, request.body)
  const sides = { before: isInStep ? before : undefined, after }
  const parts =
    sides.before && after ? withoutFalseAlarms(foreseen, { before: sides.before, after, isSound }) : foreseen
  // Without a rollback, Heat keeps the new template even if the update fails.
  const more = {
    ...limitOf(wanted),
    ...(wanted.disableRollback !== false && { settlesWhenSent: true as const }),
  }
  const step = update(`Update stack ${live.name}`, { name: live.name, ...request }, more)
  return {
    ...joinDrafts(
      { steps: [step], warnings: [...warnOfFiles(wanted, sent), ...warnings] },
      judge(parts, resources, sides),
    ),
    parts,
  }
}
