import { fail } from '../frame/errors.ts'
import { linkedList, matches, newestFirst, paginate } from '../frame/paging.ts'
import { anyToken, ok, reaches, route, type Call } from '../frame/route.ts'
import type { Reply, Route } from '../frame/service.ts'
import type { Table } from '../frame/table.ts'
import type { Stored } from './model.ts'

/** Under Cinder's default policies, even a reader may write. */
export const projectRoute = (address: Parameters<typeof route>[0], handle: (call: Call) => Reply): Route =>
  route(address, anyToken, (call) =>
    call.param('project') === call.projectId ? handle(call) : fail(400, 'Malformed request url'),
  )

export function findStored<T extends Stored>(
  call: Call,
  table: Table<T>,
  label: string,
  id: string,
  status = 404,
): T {
  const row = table.get(id)
  return row && reaches(call, row.projectId) ? row : fail(status, `${label} ${id} could not be found.`)
}

interface Listing<T extends Stored> {
  collection: string
  table(call: Call): Table<T>
  /** The row's value for each query key that filters. */
  filters(call: Call, row: T): Record<string, string | null>
}

export const list =
  <T extends Stored>(listing: Listing<T>, view: (call: Call, row: T) => unknown) =>
  (call: Call) => {
    const page = paginate(call, newestFirst(listing.table(call).all()), {
      where: (row) =>
        (row.projectId === call.projectId || (call.isAdmin && call.query.has('all_tenants'))) &&
        Object.entries(listing.filters(call, row)).every(([key, value]) => matches(call.query, key, value)),
      badMarker: (id) => fail(404, `Marker ${id} could not be found.`),
    })
    return ok(linkedList(listing.collection, page, (row) => view(call, row)))
  }
