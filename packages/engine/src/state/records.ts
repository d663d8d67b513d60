/** What is tracked in a scope. */
import { allKinds, type Kind, type TrackedList } from '@sextant/resources'

import { type Context, isAdmin, ownerOf } from '../context.ts'
import type { Listing, RecordStore, ResourceRecord } from '../store.ts'

export async function readRecords(ctx: Context, store: RecordStore): Promise<ResourceRecord[]> {
  // What administrators track for the whole cloud names other projects and their private flavors.
  const visible = allKinds.filter((kind) => kind.owner !== 'cloud' || isAdmin(ctx))
  const owners = new Set(visible.map((kind) => ownerOf(ctx, kind)))
  return store.list(ctx.scope.cloud, ctx.scope.region, [...owners])
}

/** A key pair or a flavor may be listed by programs of several projects, which may share a name. */
export function listingsOf(ctx: Context, { tracked }: ResourceRecord): Listing[] {
  return (tracked.listings ?? []).filter(({ projectId }) => projectId === ctx.scope.projectId)
}

export async function listTracked(ctx: Context, store: RecordStore): Promise<TrackedList> {
  const items = (await readRecords(ctx, store)).map((record) => ({
    kind: record.key.kind,
    id: record.key.id,
    name: record.tracked.name,
    protected: record.protected,
    programs: listingsOf(ctx, record).map(({ program }) => program),
  }))
  return { items }
}

/** Whether a resolved reference means this record. Some fields hold a name, such as an address. */
export function isMeant({ key, tracked }: ResourceRecord, kind: Kind, value: unknown): boolean {
  return key.kind === kind.name && (key.id === value || tracked.name === value)
}
