/** Works out from history what a resource's inputs were when an operation ended. */
import {
  type Change,
  type FieldChange,
  type Inputs,
  isObject,
  isRef,
  isSecret,
  type Kind,
  type Operation,
} from '@sextant/resources'

import { mapInBatches } from '../batches.ts'
import { type Context, keyOf } from '../context.ts'
import { findLive } from '../driver.ts'
import { mapValues } from '../drivers/heat/secrets.ts'
import { driverOf } from '../drivers/registry.ts'
import type { Operations } from '../operations.ts'
import { withoutNames, withUses } from '../planner/references.ts'
import type { Proposal } from '../plans.ts'
import { invalid } from '../problem.ts'
import type { RecordStore } from '../store.ts'
import { pick } from '../tracking.ts'

interface Entry {
  operationId: string
  change: Change
  /** The resource's id afterwards. */
  id: string
  /** Whether all of the change was carried out. */
  done: boolean
}

function entriesOf({ id: operationId, status, changes, results, steps }: Operation): Entry[] {
  const ids = new Map(results.map(({ key, id }) => [key, id]))
  const withIds = (value: unknown): unknown => {
    if (isRef(value)) return ids.get(value.$ref)
    if (Array.isArray(value)) return value.map(withIds)
    return isObject(value) ? mapValues(value, withIds) : value
  }
  return changes.flatMap((change) => {
    const id = ids.get(change.key)
    const own = steps.filter(({ key }) => key === change.key)
    const done =
      status === 'succeeded' || (own.length > 0 && own.every((each) => each.status === 'succeeded'))
    const fields = change.fields.map((field) => ({ ...field, to: withIds(field.to) }))
    return id ? [{ operationId, change: { ...change, fields }, id, done }] : []
  })
}

/** Oldest first, through every replacement before and after. */
async function readLineage(ctx: Context, operations: Operations, kind: string, id: string): Promise<Entry[]> {
  const ids = new Set([id])
  const entries = new Map<string, Entry>()
  for (const resourceId of ids) {
    for await (const operation of operations.scan(ctx, { kind, resourceId })) {
      for (const entry of entriesOf(operation)) {
        const both = [entry.change.id ?? entry.change.succeeds ?? entry.id, entry.id]
        if (entry.change.kind !== kind || !both.includes(resourceId)) continue
        entries.set(`${operation.id} ${entry.change.key}`, entry)
        for (const each of both) ids.add(each)
      }
    }
  }
  return [...entries.values()].toSorted((a, b) => a.operationId.localeCompare(b.operationId))
}

function holdsSecret(value: unknown): boolean {
  return (
    isSecret(value) || ((isObject(value) || Array.isArray(value)) && Object.values(value).some(holdsSecret))
  )
}

/** The last value of each input up to the operation; failing that, the first that a later one overwrote. */
function versionAt(kind: Kind, lineage: Entry[], operationId: string) {
  const values = new Map<string, { path: string; value: unknown }>()
  const unknown = new Set<string>()
  const slotOf = ({ path }: FieldChange) => kind.inputFields.find(({ name }) => name === path)?.nameOf ?? path
  const isInput = ({ path }: FieldChange) => kind.inputFields.some(({ name }) => name === path)
  const changedSince = new Set<string>()
  for (const entry of lineage) {
    for (const field of entry.change.fields.filter(isInput)) {
      const { path, from, to } = field
      if (entry.operationId <= operationId) {
        if (entry.done) values.set(slotOf(field), { path, value: to })
      } else if (entry.change.action !== 'create') {
        changedSince.add(path)
        if (values.has(slotOf(field)) || unknown.has(path)) continue
        if (field.unknown) unknown.add(path)
        else values.set(slotOf(field), { path, value: from })
      }
    }
  }
  const inputs: Inputs = {}
  for (const { path, value } of values.values()) {
    if (holdsSecret(value) && changedSince.has(path)) unknown.add(path)
    if (!isSecret(value)) inputs[path] = value
  }
  return { inputs: withoutNames(kind.inputFields, inputs), unknown: [...unknown] }
}

export async function proposeRevert(
  ctx: Context,
  { operations, records }: { operations: Operations; records: RecordStore },
  operationId: string,
  only?: string,
): Promise<Proposal> {
  const operation = await operations.get(ctx, operationId)
  if (only !== undefined && !operation.changes.some(({ key }) => key === only))
    throw invalid({ path: 'key', message: `This operation has no change with the key ${only}.` })
  const warnings: string[] = []
  const entries = entriesOf(operation).filter(({ change }) => change.key === (only ?? change.key))
  const versions = await mapInBatches(
    entries,
    async ({ change: { key, kind: kindName, name }, id: then }) => {
      const driver = driverOf(kindName)
      const lineage = await readLineage(ctx, operations, kindName, then)
      const { inputs, unknown } = versionAt(driver.kind, lineage, operationId)
      const id = lineage.at(-1)?.id ?? then
      if (unknown.length > 0)
        warnings.push(
          `History does not hold the earlier ${unknown.join(', ')} of ${name}, so that stays as it is.`,
        )
      const isGone = !(await findLive(driver, ctx, id))
      return { key, kind: driver.kind, name, id, inputs, isGone, ids: lineage.map((each) => each.id) }
    },
  )

  const changes = await mapInBatches(versions, async ({ key, kind, name, id, isGone, ...version }) => {
    // What it referred to may itself have been replaced since, or may come back with this plan.
    const inputs = withUses(kind.inputFields, version.inputs, (use) => {
      const other = versions.find((each) => each.kind === use.kind && each.ids.includes(String(use.value)))
      return other && other.key !== key ? { $ref: other.key, output: 'id' } : use.value
    })
    if (!isGone) return { name, intent: { key, action: 'update' as const, kind: kind.name, id, inputs } }
    const record = await records.get(keyOf(ctx, kind, id))
    if (!record) warnings.push(`${name} has been deleted. A new one is made, without its data.`)
    const set = pick(inputs, (field) => inputs[field] !== null)
    return {
      name,
      intent: { key, action: 'create' as const, kind: kind.name, inputs: set, succeeds: record && id },
    }
  })
  return { verb: 'Roll back', changes, warnings }
}
