import {
  checkPatch,
  deepEqual,
  type Inputs,
  isRef,
  restoreSecrets,
  twinOf,
  unknownFields,
} from '@sextant/resources'

import { keyOf } from '../context.ts'
import { driverOf } from '../drivers/registry.ts'
import { ProblemError } from '../problem.ts'
import { knownOf, normalized, pick } from '../tracking.ts'
import { resolveInputs } from './references.ts'
import type { CheckedRequest } from './requests.ts'
import type { Subject, Workspace } from './workspace.ts'

/** Reads a change's resource and resolves its inputs. Undefined if the resource is gone. */
export async function readSubject(
  workspace: Workspace,
  { driver, id, inputs: given, seen, intent }: CheckedRequest,
): Promise<Subject | undefined> {
  const { ctx, finder, records, afterwards } = workspace
  const { kind } = driver
  const [record, found] = await Promise.all([records.get(keyOf(ctx, kind, id)), finder.find(kind, id)])
  if (!found) return undefined
  const tracked = record?.tracked
  const inputs = restoreSecrets(given, tracked?.inputs) as Inputs

  // A reference that is written as it was last time, or as the cloud has it, keeps its meaning:
  // the image may since have been deleted, or another may have taken its name.
  const before = (await driver.complete?.(ctx, found)) ?? found
  const kept: Inputs = {}
  for (const { name, nameOf, ref, unreadable } of kind.inputFields) {
    const idField = nameOf ?? name
    let value = inputs[name]
    if (!(ref || nameOf || unreadable) || value === undefined || (nameOf && inputs[nameOf] !== undefined))
      continue
    // A program's key pair is made afresh for each user who applies it, and its name is all that an instance holds.
    const source =
      intent.program && ref?.by && isRef(value) && (await afterwards(driverOf(ref.kind).kind, value))
    if (source && source.name !== undefined && source.name === before.inputs[name])
      value = inputs[name] = source.name
    const now = (unreadable ? tracked?.resolved : before.inputs)?.[idField]
    const asTracked = deepEqual(value, tracked?.inputs[name]) && deepEqual(tracked?.resolved[idField], now)
    const nameField = nameOf ? undefined : twinOf(kind.inputFields, name)
    const twinAgrees =
      !nameField || !inputs[nameField] || deepEqual(inputs[nameField], before.inputs[nameField])
    if (now !== undefined && twinAgrees && (asTracked || deepEqual(value, before.inputs[name])))
      kept[idField] = now
  }
  const isKept = (name: string) => name in kept || (twinOf(kind.inputFields, name) ?? name) in kept
  const { warnings, ...fresh } = await resolveInputs(
    kind,
    pick(inputs, (name) => !isKept(name)),
    workspace,
  )
  const patch = {
    inputs: { ...pick(inputs, isKept), ...fresh.inputs },
    resolved: { ...kept, ...normalized(driver, fresh.resolved, id) },
  }

  // What others set need not be valid as an input, and is then matched as it was read.
  const tidySeen = seen && checkPatch(kind, seen).inputs
  const live = driver.narrow?.(before, tracked, patch.resolved) ?? before
  const gap = live.gaps?.find(({ fields }) => fields.some((name) => name in inputs))
  if (gap)
    throw new ProblemError(
      'cloudError',
      `The present value cannot be read, so the change cannot be planned. ${gap.reason}`,
    )
  const absorbed = await driver.manage.absorb?.({ ctx, given: patch.resolved, live, tracked })
  const known = knownOf(ctx, live, tracked)
  const untold = intent.assumes ? unknownFields(kind, known).filter(({ name }) => name in inputs) : []
  const isTakenAsGiven = (name: string) =>
    kind.inputFields.some((each) => each.name === name && (each.effect === 'local' || untold.includes(each)))
  const assumed = intent.assumes && { tracked: { ...pick(patch.resolved, isTakenAsGiven), ...known.tracked } }
  if (untold.length > 0) {
    const names = untold.map(({ name }) => name).join(', ')
    warnings.push(`The cloud does not tell its ${names}, so what the program says is taken to be in place.`)
  }
  return {
    live,
    record,
    known: { ...known, ...assumed, seen: tidySeen ? normalized(driver, tidySeen, id) : seen },
    patch: absorbed ? { inputs: absorbed, resolved: absorbed } : patch,
    warnings,
  }
}
