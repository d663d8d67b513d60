import type { Kind, ResourceList } from '@sextant/resources'
import { useIsFetching, useQueries } from '@tanstack/react-query'
import { useState } from 'react'

import { useSettled } from '../../code/use-settled.ts'
import { useScope } from '../../hooks/use-scope.ts'
import { pageQuery } from './page-query.ts'
import type { Answer } from './use-first-window.ts'
import { joinWindows, windowOf } from './windows.ts'

/** A window that is scrolled past in less than this is never fetched. */
const DWELL_MS = 60

/** The rows at these positions, and their neighbours, kept live. */
export function useWindows(kind: Kind, { view, list }: Answer, positions: number[]) {
  const { scope } = useScope()
  const indexes = [...new Set(positions.map(windowOf))].filter((index) => index > 0)
  const dwelt = useSettled(indexes.join(), DWELL_MS).split(',')
  const queries = useQueries({
    queries: indexes.map((index) => ({
      ...pageQuery(scope, kind, view, index),
      enabled: dwelt.includes(String(index)),
      gcTime: 60_000,
    })),
  })
  const rereading = useIsFetching({ queryKey: pageQuery(scope, kind, view).queryKey, exact: true }) > 0

  const others = new Map<number, ResourceList>()
  for (const [place, index] of indexes.entries()) {
    const data = queries[place]?.data
    if (data) others.set(index, data)
  }
  const sources = [list, ...others.values()]
  const join = () => ({ view, sources, rows: joinWindows(list, others) })
  const [joined, setJoined] = useState(join)
  const changed =
    sources.length !== joined.sources.length || sources.some((each, place) => each !== joined.sources[place])
  // Windows from before and after a change do not fit together, and the rest of them are on their way.
  const torn =
    list.complete &&
    sources.some(({ total }) => total !== list.total) &&
    (rereading || queries.some(({ isFetching }) => isFetching))
  if (view !== joined.view || (changed && !torn)) setJoined(join())

  return { rows: joined.rows, failed: queries.find(({ isError }) => isError) }
}
