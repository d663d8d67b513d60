import { OpenStackError } from '@sextant/openstack'
import { allKinds, diff, type Drift, maskValue } from '@sextant/resources'

import { mapInBatches } from './batches.ts'
import { type Context, isAdmin, ownerOf } from './context.ts'
import { driverOf } from './drivers/registry.ts'
import type { RecordStore, ResourceRecord } from './store.ts'
import { knownOf, pick, readWhole } from './tracking.ts'

async function driftOf(
  ctx: Context,
  { key: { kind, id }, tracked }: ResourceRecord,
): Promise<Drift['items']> {
  const driver = driverOf(kind)
  const item = { kind, id, name: tracked.name, fields: [] }
  try {
    const live = await readWhole(driver, ctx, id, tracked)
    if (!live) return [{ ...item, state: 'missing' }]
    const unread = live.gaps?.flatMap((gap) => gap.fields) ?? []
    const changes = diff(
      driver.kind,
      knownOf(ctx, live, tracked),
      pick(tracked.resolved, (name) => !unread.includes(name)),
    )
    // The diff leads back to what was tracked; drift leads away from it.
    const fields = changes.map((change) => {
      const target = driver.kind.inputFields.find(({ name }) => name === change.path)
      const [from, to] = [change.to, change.from].map((value) => target && maskValue(target, value, false))
      return { ...change, from, to }
    })
    if (fields.length > 0) return [{ ...item, name: live.name, state: 'changed', fields }]
    return unread.some((name) => name in tracked.resolved) ? [{ ...item, state: 'unknown' }] : []
  } catch (error) {
    if (!(error instanceof OpenStackError)) throw error
    return [{ ...item, state: 'unknown' }]
  }
}

/** The tracked resources that are no longer as they were asked to be. */
export async function readDrift(ctx: Context, store: RecordStore): Promise<Drift> {
  // What administrators track for the whole cloud names other projects and their private flavors.
  const visible = allKinds.filter((kind) => kind.owner !== 'cloud' || isAdmin(ctx))
  const owners = new Set(visible.map((kind) => ownerOf(ctx, kind)))
  const records = await store.list(ctx.scope.cloud, ctx.scope.region, [...owners])
  return { items: (await mapInBatches(records, (record) => driftOf(ctx, record))).flat() }
}
