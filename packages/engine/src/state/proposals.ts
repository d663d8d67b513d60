/** Changes that the engine works out for the caller: adopting a project, and the two answers to drift. */
import { type DriftChoice, type Inputs, maskSecrets } from '@sextant/resources'

import { mapInBatches } from '../batches.ts'
import { type Context, requireWriter } from '../context.ts'
import { surveying } from '../drivers/instance/survey.ts'
import { driverOf } from '../drivers/registry.ts'
import { usesIn, withoutNames, withUses } from '../planner/references.ts'
import type { Proposal } from '../plans.ts'
import { invalid, ProblemError } from '../problem.ts'
import type { Intent, ResourceRecord, Store } from '../store.ts'
import { pick } from '../tracking.ts'
import { findAdoptable } from './adoptable.ts'
import { DriftCheck, type Drifted } from './drift.ts'
import { isMeant, readRecords } from './records.ts'

/** Each is read from the cloud when it is planned, and again when it is applied. */
const MAX_ADOPTIONS = 2000

export async function proposeAdoption(ctx: Context, store: Store, kinds?: string[]): Promise<Proposal> {
  requireWriter(ctx)
  const { items, warnings } = await findAdoptable(ctx, store.records, kinds)
  const left = items.length - MAX_ADOPTIONS
  if (left > 0)
    warnings.push(
      `One plan adopts ${MAX_ADOPTIONS} resources. Adopt the project again for the other ${left}.`,
    )
  const changes = items.slice(0, MAX_ADOPTIONS).map(({ kind, id, name }, index) => ({
    name,
    intent: { key: String(index), action: 'adopt' as const, kind, id },
  }))
  return { verb: 'Adopt', changes, warnings }
}

interface Chosen {
  record: ResourceRecord
  drift: Drifted
  fields: string[]
}

async function readChosen(ctx: Context, store: Store, choices: DriftChoice[]) {
  const records = await readRecords(ctx, store.records)
  const check = new DriftCheck(surveying(ctx, choices), store)
  const warnings: string[] = []
  const chosen = new Map<ResourceRecord, Chosen>()
  const found = await mapInBatches([...choices.entries()], async ([index, { kind, id, fields }]) => {
    const { label, inputFields } = driverOf(kind).kind
    const record = records.find(({ key }) => key.kind === kind && key.id === id)
    if (!record) throw new ProblemError('notFound', `No ${label} ${id} is tracked here.`)
    const stray = fields?.find((name) => !inputFields.some((each) => each.name === name))
    if (stray) throw invalid({ path: `items.${index}.fields`, message: `There is no field named ${stray}.` })
    return { record, fields, drift: await check.of(record) }
  })
  for (const { record, fields: asked, drift } of found) {
    const fields = drift?.fields.map(({ path }) => path).filter((path) => asked?.includes(path) ?? true) ?? []
    if (drift?.state === 'unknown') warnings.push(`${drift.name} is left out. ${drift.reason}`)
    else if (drift && (drift.state === 'missing' || fields.length > 0))
      chosen.set(record, { record, drift, fields })
    else warnings.push(`${record.tracked.name} is already as it is tracked.`)
  }
  return { records, check, chosen, warnings }
}

export async function proposeAccept(ctx: Context, store: Store, choices: DriftChoice[]): Promise<Proposal> {
  requireWriter(ctx)
  const { chosen, warnings } = await readChosen(ctx, store, choices)
  const changes = [...chosen.values()].map(({ drift: { kind, id, name, state }, fields }, index) => {
    const how =
      state === 'missing' ? ({ action: 'forget' } as const) : ({ action: 'adopt', accepts: fields } as const)
    return { name, intent: { key: String(index), kind, id, ...how } }
  })
  return { verb: 'Accept the drift of', changes, warnings }
}

/** The tracked values that a restore sends. Masks stand for the secrets, which the planner puts back. */
function wantedOf({ record: { key, tracked }, drift, fields }: Chosen): Inputs {
  const { inputFields } = driverOf(key.kind).kind
  const wanted = pick(tracked.resolved, (name) => drift.state === 'missing' || fields.includes(name))
  return maskSecrets(inputFields, withoutNames(inputFields, wanted), () => false)
}

const usesOf = (kind: string, inputs: Inputs) => usesIn(driverOf(kind).kind.inputFields, inputs)

/** The fields of `from` that refer to `to`. */
function linksBetween(from: ResourceRecord, to: ResourceRecord): string[] {
  return usesOf(from.key.kind, from.tracked.resolved)
    .filter(({ kind, value }) => isMeant(to, kind, value))
    .map(({ path }) => path.replace(/\..*/, ''))
}

export async function proposeRestore(ctx: Context, store: Store, choices: DriftChoice[]): Promise<Proposal> {
  const { records, check, chosen, warnings } = await readChosen(ctx, store, choices)
  // What is made again gets a new id, so what it needs and what refers to it must be in the same plan.
  for (const item of chosen.values()) {
    const needs = usesOf(item.drift.kind, wantedOf(item))
    for (const record of records.filter((each) => !chosen.has(each))) {
      const isNeeded = needs.some(({ kind, value }) => isMeant(record, kind, value))
      const links = item.drift.state === 'missing' ? linksBetween(record, item.record) : []
      const drift = isNeeded || links.length > 0 ? await check.of(record) : undefined
      const fields = links.filter((name) => drift?.fields.some(({ path }) => path === name))
      if (drift && (drift.state === 'missing' || fields.length > 0))
        chosen.set(record, { record, drift, fields })
    }
  }

  const items = [...chosen.values()]
  const changes = items.map((item, index) => {
    const { kind, id, name, state } = item.drift
    const inputs = withUses(driverOf(kind).kind.inputFields, wantedOf(item), (use) => {
      const at = items.findIndex(
        (other) => other.drift.state === 'missing' && isMeant(other.record, use.kind, use.value),
      )
      return at < 0 || at === index ? use.value : { $ref: String(at), output: 'id' }
    })
    const how: Pick<Intent, 'action' | 'id' | 'succeeds'> =
      state === 'missing' ? { action: 'create', succeeds: id } : { action: 'update', id }
    return { name, intent: { key: String(index), kind, inputs, ...how } }
  })
  return { verb: 'Restore', changes, warnings }
}
