/** Works out from history what a resource's inputs were when an operation ended. */
import {
  type Change,
  deepEqual,
  DEFAULT,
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
import { driverOf } from '../drivers/registry.ts'
import type { Operations } from '../operations.ts'
import { withoutNames, withUses } from '../planner/references.ts'
import type { Proposal } from '../plans.ts'
import { invalid } from '../problem.ts'
import { remember } from '../remember.ts'
import type { RecordStore } from '../store.ts'
import { pick } from '../tracking.ts'
import { mapValues, mapWhere } from '../walk.ts'

type FieldChange = Change['fields'][number]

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
  const withIds = (value: unknown) => mapWhere(value, isRef, ({ $ref }) => ids.get($ref))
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

const withoutSecrets = (value: unknown) => mapWhere(value, isSecret, () => undefined)
const holdsSecret = (value: unknown) => !deepEqual(value, withoutSecrets(value))

/** The last value of each input up to the operation; failing that, the first that a later one overwrote. */
function versionAt(kind: Kind, lineage: Entry[], operationId: string) {
  const values = new Map<string, { path: string; value: unknown }>()
  const unknown = new Set<string>()
  const slotOf = ({ path }: FieldChange) => kind.inputFields.find(({ name }) => name === path)?.nameOf ?? path
  const isInput = ({ path }: FieldChange) => kind.inputFields.some(({ name }) => name === path)
  const later = new Map<string, FieldChange[]>()
  for (const entry of lineage) {
    const adopted = entry.done && entry.operationId <= operationId ? entry.change.adopted : undefined
    for (const [path, value] of Object.entries(adopted ?? {})) values.set(path, { path, value })
    for (const field of entry.change.fields.filter(isInput)) {
      const { path, from, to } = field
      if (entry.operationId <= operationId) {
        if (entry.done) values.set(slotOf(field), { path, value: to })
      } else if (entry.change.action !== 'create') {
        remember(later, path, () => []).push(field)
        if (values.has(slotOf(field)) || unknown.has(path)) continue
        if (field.unknown) unknown.add(path)
        else values.set(slotOf(field), { path, value: from })
      }
    }
  }
  const inputs: Inputs = {}
  const added: Inputs = {}
  for (const { path, value } of values.values()) {
    const since = later.get(path) ?? []
    inputs[path] = value
    if (isObject(value) && kind.inputFields.some(({ name, opaque }) => name === path && opaque)) {
      // A key that is left out would keep the value that it was given later.
      const now = since.at(-1)?.to
      added[path] = { ...(isObject(now) && mapValues(now, () => DEFAULT)), ...value }
      for (const key of since.flatMap(({ changedSecrets = [] }) => changedSecrets))
        unknown.add(`${path}.${key}`)
    } else if (holdsSecret(value) && since.length > 0) unknown.add(path)
  }
  return { inputs: withoutNames(kind.inputFields, inputs), resets: added, unknown: [...unknown] }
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
      const { unknown, ...version } = versionAt(driver.kind, lineage, operationId)
      const id = lineage.at(-1)?.id ?? then
      if (unknown.length > 0)
        warnings.push(
          `History does not hold the earlier ${unknown.join(', ')} of ${name}, so that stays as it is.`,
        )
      const isGone = !(await findLive(driver, ctx, id))
      const listedAs = lineage.findLast(({ change }) => change.program)?.change.program
      return {
        key,
        kind: driver.kind,
        name,
        id,
        ...version,
        listedAs,
        isGone,
        ids: lineage.map((each) => each.id),
      }
    },
  )

  const changes = await mapInBatches(versions, async ({ key, kind, name, id, isGone, ...version }) => {
    // What it referred to may itself have been replaced since, or may come back with this plan.
    const inputs = withUses(kind.inputFields, version.inputs, (use) => {
      const other = versions.find((each) => each.kind === use.kind && each.ids.includes(String(use.value)))
      return other && other.key !== key ? { $ref: other.key, output: 'id' } : use.value
    })
    const intent = { key, kind: kind.name }
    if (!isGone)
      return {
        name,
        intent: { ...intent, action: 'update' as const, id, inputs: { ...inputs, ...version.resets } },
      }
    const set = pick(inputs, (field) => inputs[field] !== null)
    if (await records.get(keyOf(ctx, kind, id)))
      return { name, intent: { ...intent, action: 'create' as const, inputs: set, succeeds: id } }

    const lost = Object.keys(set).filter((field) => holdsSecret(set[field]))
    const without = ['its data', ...lost].join(', ')
    warnings.push(`${name} has been deleted. A new one is made, without: ${without}.`)
    const { listedAs } = version
    const program = listedAs && {
      name: listedAs.name,
      listing: {
        projectId: ctx.scope.projectId,
        program: listedAs.name,
        name: listedAs.entry,
        fields: [],
        after: [],
      },
    }
    return {
      name,
      intent: { ...intent, action: 'create' as const, inputs: withoutSecrets(set) as Inputs, program },
    }
  })
  return { verb: 'Go back to an earlier version of', changes, warnings }
}
