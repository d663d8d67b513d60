/** Works out one change, whatever its kind. */
import {
  applyPatch,
  clashes,
  describeStatus,
  type FieldChange,
  diff,
  gravestEffect,
  isEmpty,
  type Kind,
  presentInputs,
} from '@sextant/resources'

import { keyOf, requireWriter } from '../context.ts'
import type { Draft, Live, Planning } from '../driver.ts'
import { invalid } from '../problem.ts'
import { requireSupport } from '../support.ts'
import { missing, normalized, pick, requireOwn, withResets } from '../tracking.ts'
import { planAdopt } from './adopt.ts'
import { resolveInputs } from './references.ts'
import { planReplace } from './replace.ts'
import type { CheckedRequest } from './requests.ts'
import { readSubject } from './subject.ts'
import type { Outcome, Subject, Workspace } from './workspace.ts'

const planningOf = ({ ctx, finder, asked, afterwards }: Workspace): Planning => ({
  ctx,
  find: finder.find,
  list: async <K extends Kind>(kind: K) => (await finder.list(kind)) as Live<K>[],
  asked,
  afterwards,
})

async function planCreate(
  workspace: Workspace,
  { driver, inputs: given, intent }: CheckedRequest,
): Promise<Outcome> {
  const { kind, manage } = driver
  await requireSupport(workspace.ctx, kind, given)
  const { inputs, warnings, ...resolution } = await resolveInputs(
    kind,
    (await manage.absorb?.({ ctx: workspace.ctx, given })) ?? given,
    workspace,
  )
  const resolved = normalized(driver, resolution.resolved)
  const draft = await manage.create({ ...planningOf(workspace), inputs: resolved, ticket: intent.ticket })
  return {
    ...draft,
    name: typeof inputs.name === 'string' ? inputs.name : (draft.name ?? kind.label),
    effect: 'create',
    fields: kind.inputFields.flatMap(({ name, opaque, effect = 'replace' }) =>
      name in inputs && !(opaque && isEmpty(inputs[name]))
        ? [{ path: name, from: null, to: resolved[name], effect }]
        : [],
    ),
    warnings: [...warnings, ...(draft.warnings ?? [])],
    track: { inputs, resolved },
    mentions: [resolved],
  }
}

function cautions({ name, status }: Live, fields: FieldChange[]): string[] {
  const { label, tone } = describeStatus(status ?? '')
  const blind = fields.filter(
    (change) => change.unknown && change.effect !== 'inPlace' && change.effect !== 'local',
  )
  return [
    ...(tone === 'warning' ? [`${name} needs attention: its status is “${label}”.`] : []),
    ...blind.map(
      ({ path }) =>
        `The cloud does not tell the present ${path}, so yours counts as new. If it is already in place, adopt it instead.`,
    ),
  ]
}

async function planUpdate(workspace: Workspace, request: CheckedRequest, subject: Subject): Promise<Outcome> {
  const { kind, manage } = request.driver
  const { live, record, known, patch } = subject
  const differences = diff(kind, known, patch.resolved, Object.keys(patch.inputs))
  const fields = request.replace
    ? differences.map((each): FieldChange => ({ ...each, effect: 'replace' }))
    : differences
  const changed = new Set(
    fields.map(({ path }) => kind.inputFields.find((each) => each.name === path)?.nameOf ?? path),
  )
  const present = presentInputs(kind, known)
  const wanted = applyPatch(
    kind,
    present,
    pick(patch.resolved, (name) => changed.has(name)),
  )

  const news = pick(
    wanted,
    (name) => changed.has(name) && !kind.inputFields.some((each) => each.name === name && each.nameOf),
  )
  // What already breaks a rule, as a deleted image does, is no reason to refuse another change.
  const broken = new Set(kind.rules(present, 'update').map(({ message }) => message))
  const errors = [
    ...clashes(kind.inputFields, news),
    ...kind.rules(wanted, 'update').filter(({ message }) => !broken.has(message)),
  ]
  if (errors.length > 0) throw invalid(...errors)
  await requireSupport(workspace.ctx, kind, news)

  const updating = {
    ...planningOf(workspace),
    options: request.options,
    live,
    present,
    wanted,
    changed,
    tracked: record?.tracked,
  }
  const gravest = request.replace ? 'replace' : gravestEffect(fields)
  // A program that imports something broken only says what it is. Mending that is asked for by name.
  const { program, assumes } = request.intent
  const mends = !program || (record?.tracked.madeHere && !assumes)
  const effect = gravest === 'none' && mends && manage.isUnfinished?.(updating) ? 'inPlace' : gravest
  const needsCalls = effect !== 'none' && effect !== 'local'
  const inPlace = async () => {
    const edit: Draft = needsCalls && manage.update ? await manage.update(updating) : { steps: [] }
    return { ...edit, track: withResets(patch, edit.resets) }
  }
  const draft = await (effect === 'replace' ? planReplace(workspace, request, subject, updating) : inPlace())
  if (request.options.nodesToRemove?.length && (effect === 'replace' || !draft.losses?.length)) {
    const path = `${request.path}.options.nodesToRemove`
    throw invalid({ path, message: 'Nodes are removed only along with a lower count.' })
  }
  const staying = kind.inputFields
    .filter(({ name, inherits }) => inherits && patch.resolved[name] === null && !changed.has(name))
    .filter(({ name }) => !isEmpty(wanted[name]))
    .map(
      ({ label }) =>
        `“${label}” keeps its value, and is only no longer tracked. To change it, give the new one.`,
    )
  return {
    ...draft,
    name: live.name,
    effect,
    fields,
    warnings: [...subject.warnings, ...cautions(live, fields), ...staying, ...(draft.warnings ?? [])],
    mentions: [present, wanted],
  }
}

export async function planChange(workspace: Workspace, request: CheckedRequest): Promise<Outcome> {
  const { ctx, finder, records } = workspace
  const { action, id, driver } = request
  const { kind } = driver
  if (action === 'adopt' || action === 'forget' || kind.adminOnly) requireWriter(ctx, kind)
  if (action === 'create') return planCreate(workspace, request)

  const subject = action === 'forget' ? undefined : await readSubject(workspace, request)
  if (!subject) {
    // What is tracked but gone can still be let go of.
    const record = await records.get(keyOf(ctx, kind, id))
    const name =
      record?.tracked.name ?? (action === 'forget' ? (await finder.find(kind, id))?.name : undefined)
    if (name === undefined || action === 'update' || action === 'adopt') throw missing(kind, id)
    const warnings = action === 'delete' ? [`${name} is already gone, so it is only forgotten.`] : []
    return { name, effect: 'none', fields: [], steps: [], warnings, record, mentions: [] }
  }

  const { live, record, known } = subject
  requireOwn(kind, live)
  if (action === 'adopt') return { ...planAdopt(request, subject), live, record }
  const removing = { ...planningOf(workspace), live, present: presentInputs(kind, known) }
  if (action === 'update') {
    const outcome = await planUpdate(workspace, request, subject)
    const users = outcome.effect === 'replace' ? await driver.manage.users?.(removing) : undefined
    return { ...outcome, live, record, users }
  }
  const [draft, users] = await Promise.all([driver.manage.remove(removing), driver.manage.users?.(removing)])
  return { ...draft, name: live.name, effect: 'delete', fields: [], live, record, users, mentions: [] }
}
