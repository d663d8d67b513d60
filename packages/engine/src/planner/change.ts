/** Works out one change, whatever its kind. */
import {
  applyPatch,
  describeStatus,
  type FieldChange,
  diff,
  gravestEffect,
  type Inputs,
  isEmpty,
  type Kind,
  presentInputs,
} from '@sextant/resources'

import { keyOf, requireWriter } from '../context.ts'
import type { Live } from '../driver.ts'
import { invalid } from '../problem.ts'
import { readSupport } from '../support.ts'
import { missing, pick } from '../tracking.ts'
import { resolveInputs } from './references.ts'
import { planReplace } from './replace.ts'
import type { CheckedRequest } from './requests.ts'
import { readSubject } from './subject.ts'
import type { Outcome, Subject, Workspace } from './workspace.ts'

async function requireSupport({ ctx }: Workspace, kind: Kind, inputs: Inputs): Promise<void> {
  if (!kind.inputFields.some(({ name, needs }) => needs && !isEmpty(inputs[name]))) return
  const reasons = Object.entries((await readSupport(ctx, kind)).unsupported)
  const errors = reasons.flatMap(([path, message]) => (isEmpty(inputs[path]) ? [] : [{ path, message }]))
  if (errors.length > 0) throw invalid(...errors)
}

async function planCreate(
  workspace: Workspace,
  { driver: { kind, manage }, inputs: given }: CheckedRequest,
): Promise<Outcome> {
  const { ctx, finder } = workspace
  await requireSupport(workspace, kind, given)
  const { inputs, resolved, warnings } = await resolveInputs(kind, given, workspace)
  const draft = await manage.create({ ctx, find: finder.find, inputs: resolved })
  return {
    ...draft,
    name: typeof inputs.name === 'string' ? inputs.name : kind.label,
    effect: 'create',
    fields: kind.inputFields.flatMap(({ name, effect = 'replace' }) =>
      name in inputs ? [{ path: name, from: null, to: resolved[name], effect }] : [],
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
  const fields = diff(kind, known, patch.resolved, Object.keys(patch.inputs))
  const effect = gravestEffect(fields)
  const changed = new Set(
    fields.map(({ path }) => kind.inputFields.find((each) => each.name === path)?.nameOf ?? path),
  )
  const present = presentInputs(kind, known)
  const wanted = applyPatch(
    kind,
    present,
    pick(patch.resolved, (name) => changed.has(name)),
  )

  const errors = kind.rules(wanted, 'update').filter((error) => changed.has(error.path.split('.')[0] ?? ''))
  if (errors.length > 0) throw invalid(...errors)
  await requireSupport(
    workspace,
    kind,
    pick(wanted, (name) => changed.has(name)),
  )

  const updating = {
    ctx: workspace.ctx,
    find: workspace.finder.find,
    live,
    present,
    wanted,
    changed,
    tracked: record?.tracked,
  }
  const needsCalls = effect !== 'none' && effect !== 'local'
  const draft =
    effect === 'replace'
      ? await planReplace(workspace, request, subject, updating)
      : { ...(needsCalls && manage.update ? await manage.update(updating) : { steps: [] }), track: patch }
  return {
    ...draft,
    name: live.name,
    effect,
    fields,
    warnings: [...subject.warnings, ...cautions(live, fields), ...(draft.warnings ?? [])],
    mentions: [present, wanted],
  }
}

function planAdopt({ driver: { kind } }: CheckedRequest, { live, known, patch, warnings }: Subject): Outcome {
  const tells = (name: string) =>
    kind.inputFields.some((each) => each.name === name && !each.unreadable && each.effect !== 'local')
  const differing = diff(kind, known, pick(patch.resolved, tells), Object.keys(patch.inputs))
  if (differing.length > 0) {
    throw invalid(
      ...differing.map(({ path }) => ({
        path,
        message: 'The cloud has another value, and adopting changes nothing. Adopt first, then update.',
      })),
    )
  }
  const read = pick(
    live.inputs,
    (name) =>
      !isEmpty(live.inputs[name]) && !kind.inputFields.some((each) => each.name === name && each.nameOf),
  )
  return {
    name: live.name,
    effect: 'none',
    fields: [],
    steps: [],
    warnings: [
      ...warnings,
      ...(live.gaps ?? []).map(
        ({ fields, reason }) => `${fields[0]} cannot be read, and stays untracked. ${reason}`,
      ),
    ],
    track: { inputs: applyPatch(kind, read, patch.inputs), resolved: applyPatch(kind, read, patch.resolved) },
    mentions: [],
  }
}

export async function planChange(workspace: Workspace, request: CheckedRequest): Promise<Outcome> {
  const { ctx, finder, records } = workspace
  const { action, id, driver } = request
  const { kind } = driver
  if (action === 'create') return planCreate(workspace, request)
  if (action === 'adopt' || action === 'forget') requireWriter(ctx, kind)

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
  if (action === 'update') return { ...(await planUpdate(workspace, request, subject)), live, record }
  if (action === 'adopt') return { ...planAdopt(request, subject), live, record }
  const draft = await driver.manage.remove({
    ctx,
    find: finder.find,
    live,
    present: presentInputs(kind, known),
  })
  return { ...draft, name: live.name, effect: 'delete', fields: [], live, record, mentions: [] }
}
