import { kinds, type Problem, type Row } from '@sextant/resources'
import { useQueries, useQuery, type UseQueryResult } from '@tanstack/react-query'
import { useMemo } from 'react'

import { problemOf } from '../api/client.ts'
import { clusterOverviewQuery } from '../api/queries.ts'
import { type WholeList, wholeListQuery } from '../api/whole-list.ts'
import { useScope, whyMissing } from '../hooks/use-scope.ts'
import { MAP_KINDS, needsPorts, type Rows } from './topology.ts'

export interface Outage {
  kind: (typeof MAP_KINDS)[number]
  problem: Problem
  /** Whether older rows are still shown. */
  stale: boolean
}

/** Outside the hook, so that its result stays the same until a list changes. */
function combine(results: UseQueryResult<WholeList>[]) {
  return {
    lists: results.map(({ data }) => data?.items ?? []),
    // Once a list has failed, asking again must not blank the page.
    loading: MAP_KINDS.filter((_, index) => results[index]?.isLoading && !results[index].errorUpdateCount),
    complete: results.every(({ data }) => data?.complete !== false),
    outages: MAP_KINDS.flatMap((kind, index): Outage[] => {
      const { data, error } = results[index] ?? {}
      const problem = error ? problemOf(error) : data?.stale
      return problem ? [{ kind, problem, stale: data !== undefined }] : []
    }),
  }
}

const NONE: Row[] = []

/** All that the map shows. Each list comes, and fails, by itself. */
export function useRows() {
  const { scope, info } = useScope()
  const { lists, ...state } = useQueries({
    queries: MAP_KINDS.map((kind) => ({
      ...wholeListQuery(scope, kind),
      enabled: !whyMissing(info, kinds[kind]),
    })),
    combine,
  })
  const listed = useMemo(
    () => Object.fromEntries(MAP_KINDS.map((kind, index) => [kind, lists[index]])) as Omit<Rows, 'port'>,
    [lists],
  )
  const ports = useQuery({ ...wholeListQuery(scope, kinds.port.name), enabled: needsPorts(listed.network) })
  const port = ports.data?.items ?? NONE
  const nodes = useQueries({
    queries: listed.cluster.map(({ id }) => clusterOverviewQuery(scope, id)),
    combine: (results) =>
      results.map(
        ({ data }) =>
          data?.groups.flatMap((group) => group.nodes.flatMap((node) => node.instanceId ?? [])) ?? [],
      ),
  })
  const rows = useMemo((): Rows => ({ ...listed, port }), [listed, port])
  const clusterOf = useMemo(
    () =>
      new Map(listed.cluster.flatMap((cluster, index) => (nodes[index] ?? []).map((id) => [id, cluster]))),
    [listed, nodes],
  )
  return { rows, clusterOf, ...state }
}
