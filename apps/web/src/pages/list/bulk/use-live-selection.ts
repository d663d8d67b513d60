import type { Kind, Row } from '@sextant/resources'
import { useQueries } from '@tanstack/react-query'
import { useEffect } from 'react'

import { listQuery } from '../../../api/queries.ts'
import { useScope } from '../../../hooks/use-scope.ts'
import { lookupsFor } from './lookups.ts'

export interface Selected {
  kind: Kind
  q?: string
  rows: Row[]
  onChange: (update: (rows?: Row[]) => Row[] | undefined) => void
}

/** Follows the selected rows, on screen or not. Nothing is done to one that is gone, or that the search hides. */
export function useLiveSelection({ kind, q, rows, onChange }: Selected) {
  const { scope } = useScope()
  const ids = rows.map(({ id }) => id)
  const lookups = useQueries({
    queries: lookupsFor(ids, q).map((query) => ({ ...listQuery(scope, kind.name, query), gcTime: 0 })),
  })
  useEffect(() => {
    if (!lookups.every(({ data }) => data?.complete)) return
    const found = new Map(lookups.flatMap(({ data }) => data?.items ?? []).map((row) => [row.id, row]))
    if (rows.every((row) => found.get(row.id) === row)) return
    onChange((now) => (now === rows ? rows.flatMap(({ id }) => found.get(id) ?? []) : now))
  }, [lookups, rows, onChange])
}
