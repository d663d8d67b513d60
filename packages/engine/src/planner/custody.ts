/** What a change does to a resource's record, beyond its inputs: who lists it, protects it, and takes it over. */
import { deepEqual, type FieldChange, type Inputs, isSecret, restoreSecrets } from '@sextant/resources'

import { type Context, keyOf, requireWriter } from '../context.ts'
import type { Driver } from '../driver.ts'
import { unseal } from '../drivers/heat/secrets.ts'
import { findDriver } from '../drivers/registry.ts'
import { isUuid, splitPair } from '../drivers/wire.ts'
import { ProblemError } from '../problem.ts'
import { listingsOf } from '../state/records.ts'
import type { Intent, RecordStore, ResourceRecord } from '../store.ts'
import { pick } from '../tracking.ts'
import { mapWhere } from '../walk.ts'
import type { CheckedRequest } from './requests.ts'
import type { Outcome, Workspace } from './workspace.ts'

export async function idOf(ctx: Context, driver: Driver, text: string): Promise<string> {
  const id = (await driver.fromImportId?.(text, ctx)) ?? text
  // The ids of key pairs and flavors are whatever their makers chose.
  const isCloudMade = driver.kind.owner === undefined && (splitPair(id) ?? [id]).every(isUuid)
  return isCloudMade ? id.toLowerCase() : id
}

/** Gives an import id's resource, and a successor the secrets of the record that it takes over. */
export async function prepare(ctx: Context, records: RecordStore, intent: Intent): Promise<Intent> {
  const driver = findDriver(intent.kind)
  if (!driver) return intent
  if (intent.id) return { ...intent, id: await idOf(ctx, driver, intent.id) }
  if (!intent.succeeds) return intent
  const record = await records.get(keyOf(ctx, driver.kind, intent.succeeds))
  if (!record) throw new ProblemError('conflict', 'The missing resource has been restored or forgotten.')
  const { inputs = {} } = intent
  const restored = restoreSecrets(inputs, record.tracked.resolved) as Inputs
  // What is restored must pass for an input again, which a value that is still sealed does not.
  return { ...intent, inputs: mapWhere(restored, isSecret, (secret) => unseal(secret) ?? secret) as Inputs }
}

/** Two plans of one program would otherwise each make its resources. */
async function refuseSecondCopy(workspace: Workspace, { intent, driver }: CheckedRequest): Promise<void> {
  const { program, name } = intent.program?.listing ?? {}
  const first = (await workspace.tracked()).find(
    (record) =>
      record.key.kind === driver.kind.name &&
      record.key.id !== intent.succeeds &&
      listingsOf(workspace.ctx, record).some((each) => each.program === program && each.name === name),
  )
  if (first) throw new ProblemError('conflict', `The program has since made its ${name}.`)
}

function inheritance({ key, tracked }: ResourceRecord, outcome: Outcome): Partial<Outcome> {
  const isSame = (name: string) => deepEqual(outcome.track?.resolved[name], tracked.resolved[name])
  return {
    touches: [...(outcome.touches ?? []), { kind: key.kind, id: key.id }],
    warnings: [
      `${tracked.name} was deleted outside Sextant. A new one is made from its inputs, without its data.`,
      ...(outcome.warnings ?? []),
    ],
    track: outcome.track && {
      ...outcome.track,
      authors: pick(tracked.authors, isSame) as Record<string, string>,
    },
  }
}

export async function withCustody(
  workspace: Workspace,
  request: CheckedRequest,
  planned: Outcome,
): Promise<Outcome> {
  const { ctx, records } = workspace
  const { succeeds, program, protect: asked } = request.intent
  const old = succeeds ? await records.get(keyOf(ctx, request.driver.kind, succeeds)) : undefined
  const outcome = { ...planned, ...(old && inheritance(old, planned)) }
  if (!outcome.track || (!old && !program)) return outcome
  if (program && request.action === 'create') await refuseSecondCopy(workspace, request)

  const record = old ?? outcome.record
  const others = (record?.tracked.listings ?? []).filter(
    (each) => each.projectId !== ctx.scope.projectId || each.program !== program?.name,
  )
  const was = record?.protected ?? false
  const turns = asked !== undefined && asked !== was
  if (turns) requireWriter(ctx, request.driver.kind)
  const fields: FieldChange[] = turns ? [{ path: 'protect', from: was, to: asked, effect: 'local' }] : []
  return {
    ...outcome,
    effect: turns && outcome.effect === 'none' ? 'local' : outcome.effect,
    fields: [...outcome.fields, ...fields],
    track: {
      ...outcome.track,
      listings: [...others, ...(program?.listing ? [program.listing] : [])],
      protect: asked ?? old?.protected,
    },
  }
}
