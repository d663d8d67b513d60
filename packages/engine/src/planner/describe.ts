/** Outcomes, in the form in which a plan stores and shows them. */
import { OpenStackError } from '@sextant/openstack'
import {
  capitalize,
  deepEqual,
  type FieldChange,
  isObject,
  isSecret,
  own,
  type Kind,
  maskValue,
} from '@sextant/resources'

import { userOf } from '../context.ts'
import { defer } from '../deferred.ts'
import { HEAT_MAKES } from '../drivers/heat/resources.ts'
import type { StepDraft } from '../step.ts'
import type { PlannedChange, PlannedStep } from '../store.ts'
import { pick } from '../tracking.ts'
import { usesIn } from './references.ts'
import { touchesOf } from './refusals.ts'
import { type CheckedRequest } from './requests.ts'
import type { Outcome, Planned, Workspace } from './workspace.ts'

export const unlessDown = (error: unknown): undefined => {
  if (error instanceof OpenStackError) return undefined
  throw error
}

async function namesOf(
  { finder }: Workspace,
  kind: Kind,
  { fields, mentions }: Outcome,
): Promise<Record<string, string>> {
  const shown = mentions.map((inputs) => pick(inputs, (name) => fields.some((each) => each.path === name)))
  const uses = shown.flatMap((inputs) =>
    usesIn(
      kind.inputFields.filter((each) => !each.nameOf),
      inputs,
    ),
  )
  const found = await Promise.all(
    uses.map(async ({ kind: of, value }) => {
      const live = typeof value === 'string' ? await finder.find(of, value).catch(unlessDown) : undefined
      return live?.name ? [[`${of.name}:${live.id}`, live.name] as const] : []
    }),
  )
  return Object.fromEntries(found.flat())
}

async function warnOfMaker(workspace: Workspace, { driver, id }: CheckedRequest, { steps }: Outcome) {
  const { name } = driver.kind
  const maker =
    id && steps.length > 0 && HEAT_MAKES.has(name) && (await workspace.makers()).get(`${name}:${id}`)
  return maker
    ? [`It belongs to the stack ${maker.name}, which will not know of this change and may undo it.`]
    : []
}

function secretsChanged({ from, to }: FieldChange): { changedSecrets?: string[] } {
  const changedSecrets = Object.entries(isObject(to) ? to : {})
    .filter(
      ([key, value]) => isSecret(value) && isSecret(own(from, key)) && !deepEqual(value, own(from, key)),
    )
    .map(([key]) => key)
  return changedSecrets.length > 0 ? { changedSecrets } : {}
}

export async function toChange(workspace: Workspace, { request, outcome }: Planned): Promise<PlannedChange> {
  const { kind } = request.driver
  const { name, effect, losses = [], warnings = [], downtime = false, track } = outcome
  const listing = request.intent.program?.listing
  const fields = outcome.fields.map((change) => {
    const target = kind.inputFields.find((each) => each.name === change.path)
    const { id: userId } = userOf(workspace.ctx)
    const wroteOld = outcome.record?.tracked.authors[change.path] === userId
    const wroteNew = (track?.authors?.[change.path] ?? userId) === userId
    return target
      ? {
          ...change,
          ...secretsChanged(change),
          from: maskValue(target, change.from, wroteOld),
          to: maskValue(target, change.to, wroteNew),
        }
      : change
  })
  return {
    key: request.key,
    action: request.action,
    kind: kind.name,
    id: request.id || null,
    name,
    effect,
    destructive: losses.length > 0,
    downtime,
    losses,
    warnings: [...(await warnOfMaker(workspace, request, outcome)), ...warnings],
    fields,
    adopted: outcome.adopted,
    parts: outcome.parts,
    names: await namesOf(workspace, kind, outcome),
    succeeds: request.intent.succeeds,
    program: listing && { name: listing.program, entry: listing.name },
    protected: outcome.record?.protected,
    after: [...request.after],
    late: outcome.late,
    track: track && defer(track),
    touches: touchesOf(outcome).map((each) => ({ kind: each.kind, id: each.id })),
  }
}

export function toSteps(key: string, drafts: StepDraft[]): PlannedStep[] {
  return drafts.map((draft, index) => ({ ...draft, id: `${key}.${index + 1}`, key, args: defer(draft.args) }))
}

export function titleOf(planned: Planned[]): string {
  const titles = planned.map(
    ({
      request: {
        action,
        driver: { kind },
      },
      outcome: { effect, name, verb: chosen },
    }) => {
      const verb =
        action === 'create'
          ? (kind.verb ?? action)
          : ['resize', 'rebuild', 'replace'].includes(effect)
            ? effect
            : action
      return `${capitalize(chosen ?? verb)} ${kind.label} ${name}`
    },
  )
  const others = titles.length - 1
  return others === 0 ? titles.join('') : `${titles[0]} and ${others} more change${others === 1 ? '' : 's'}`
}
