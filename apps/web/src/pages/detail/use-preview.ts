import type { Kind, Resource, ResourceList, Row } from '@sextant/resources'
import { useQuery } from '@tanstack/react-query'

import { queryClient, type Scope } from '../../api/queries.ts'
import { useScope } from '../../hooks/use-scope.ts'
import { rowQuery } from './row-query.ts'

/** From the list that was read last, among those that hold it. */
function listedRow(scope: Scope, kind: string, id: string): Row | undefined {
  return queryClient
    .getQueryCache()
    .findAll({ queryKey: ['listResources', { ...scope, kind }] })
    .toSorted((one, other) => other.state.dataUpdatedAt - one.state.dataUpdatedAt)
    .flatMap(({ state }) => (state.data as ResourceList | undefined)?.items ?? [])
    .find((row) => row.id === id)
}

function resourceOf(kind: Kind, row: Row): Resource {
  const valuesOf = (fields: Kind['inputFields']) =>
    Object.fromEntries(fields.filter(({ name }) => name in row).map(({ name }) => [name, row[name]]))
  return {
    ...row,
    importId: row.id,
    inputs: valuesOf(kind.inputFields),
    outputs: { id: row.id, ...valuesOf(kind.outputFields) },
    shared: {},
    tracked: false,
    protected: false,
    gaps: [],
  }
}

/** What the resource's row in a list tells, while the live read is `pending`. Only to look at: it may be old. */
export function usePreview(kind: Kind, id: string, pending: boolean): Resource | undefined {
  const { scope } = useScope()
  const listed = pending ? listedRow(scope, kind.name, id) : undefined
  const { data } = useQuery({
    ...rowQuery(scope, kind.name, id),
    enabled: pending && !listed,
  })
  const row = listed ?? data?.row
  return pending && row ? resourceOf(kind, row) : undefined
}
