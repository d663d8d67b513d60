import {
  applyPatch,
  includesEqual,
  type Inputs,
  isObject,
  type Kind,
  unknownFields,
} from '@sextant/resources'

import { addUsage, type Draft, type Updating, type Usage } from '../driver.ts'
import { invalid, ProblemError } from '../problem.ts'
import { forecast } from '../quota.ts'
import type { StepDraft } from '../step.ts'
import type { TrackPatch } from '../store.ts'
import { pick, withResets } from '../tracking.ts'
import { resolveInputs } from './references.ts'
import type { CheckedRequest } from './requests.ts'
import type { Subject, Workspace } from './workspace.ts'

/** The wanted value of a shared field, with what others have added to it. */
function withForeign(live: unknown, ours: unknown, wanted: unknown): unknown {
  if (Array.isArray(live))
    return [...live.filter((item) => !includesEqual(ours, item)), ...[wanted ?? []].flat()]
  if (!isObject(live)) return wanted
  return {
    ...pick(live, (key) => !(isObject(ours) && Object.hasOwn(ours, key))),
    ...(isObject(wanted) ? wanted : {}),
  }
}

/** What was valid when the old resource was made may be gone now, and after the delete it is too late to find out. */
async function checkCopy(workspace: Workspace, kind: Kind, inputs: Inputs): Promise<void> {
  const ids = pick(inputs, (name) => !kind.inputFields.some((each) => each.name === name && each.nameOf))
  const errors = kind.rules(ids, 'create')
  if (errors.length > 0) throw invalid(...errors)
  await resolveInputs(kind, ids, workspace).catch((error: unknown) => {
    if (!(error instanceof ProblemError) || !error.errors) throw error
    throw invalid(
      ...error.errors.map(({ path, message }) => ({
        path,
        message: `The replacement cannot be made with this. ${message}`,
      })),
    )
  })
}

/** A new resource like the old one, and the old one's deletion. */
export async function planReplace(
  workspace: Workspace,
  { driver: { kind, manage } }: CheckedRequest,
  { live, record, known, patch }: Subject,
  updating: Updating<Kind, unknown>,
): Promise<Draft & { track: TrackPatch }> {
  const [gap] = live.gaps ?? []
  if (gap)
    throw new ProblemError(
      'cloudError',
      `A replacement copies the present values, and some cannot be read. ${gap.reason}`,
    )

  const { present, wanted } = updating
  const succession = (await manage.succeed?.(updating)) ?? {}
  const inputs: Inputs = { ...wanted, ...succession.inputs }
  for (const { name, shared } of kind.inputFields) {
    if (shared) inputs[name] = withForeign(live.inputs[name], present[name], wanted[name])
  }
  await checkCopy(workspace, kind, inputs)
  const [create, remove] = await Promise.all([
    manage.create({ ...updating, inputs, replaces: live }),
    manage.remove({ ...updating, keeps: succession.keeps }),
  ])

  const quota = create.usage && (await workspace.quota())
  const overflow = (usage: Usage = {}) =>
    quota ? forecast(quota, usage).find((item) => item.exceeded) : undefined
  const usage = addUsage(create.usage, remove.usage)
  const shortage = overflow(usage)
  if (shortage && succession.deleteFirst) {
    const detail = `${live.name} would have to be deleted first, and the quota would then refuse its replacement: ${shortage.label} would pass its limit.`
    throw new ProblemError('quotaExceeded', detail)
  }
  // If deleting would not free enough, creating first at least fails harmlessly.
  const deleteFirst = succession.deleteFirst || (!shortage && overflow(create.usage) !== undefined)
  const carried = succession.acquire?.flatMap((step) => step.carries ?? []) ?? []
  const onOld = (steps: StepDraft[] = []) =>
    steps.map((step) => ({
      on: live.id,
      ...step,
      forgets: step.forgets?.filter((each) => !includesEqual(carried, each)),
    }))
  const [release, acquire, removal] = [
    onOld(succession.release),
    succession.acquire ?? [],
    onOld(remove.steps),
  ]
  const lost = unknownFields(kind, known)
    .filter(({ name }) => inputs[name] === undefined)
    .map(({ label }) => label.toLowerCase())
    .join(', ')
  const tracked = record?.tracked
  const own = withResets(patch, succession.resets)
  return {
    steps: (deleteFirst
      ? [release, removal, create.steps, acquire]
      : [create.steps, release, acquire, removal]
    ).flat(),
    losses: [
      ...(remove.losses ?? []),
      ...(succession.losses ?? []),
      ...(lost
        ? [`Whatever it has of these, which the cloud does not tell and so cannot be copied: ${lost}.`]
        : []),
    ],
    warnings: [
      ...(deleteFirst
        ? [
            `The old ${kind.label} is deleted first, because ${succession.deleteFirst ? 'the new one needs its name, an address or a port' : 'the quota has no room for both'}.`,
          ]
        : []),
      ...[succession, create, remove].flatMap((part) => part.warnings ?? []),
    ],
    downtime: remove.downtime,
    parts: create.parts,
    usage,
    touches: [...carried, ...[succession, create, remove].flatMap((part) => part.touches ?? [])],
    track: {
      listings: tracked?.listings,
      inputs: applyPatch(kind, tracked?.inputs ?? {}, own.inputs),
      resolved: applyPatch(kind, tracked?.resolved ?? {}, own.resolved),
      authors: Object.fromEntries(
        Object.entries(tracked?.authors ?? {}).filter(([name]) => !(name in patch.inputs)),
      ),
    },
  }
}
