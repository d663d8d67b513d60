import type { UseQueryResult } from '@tanstack/react-query'
import type { ReactNode } from 'react'

import { QueryProblem } from '../../ui/Notice.tsx'
import { Skeleton } from '../../ui/Skeleton.tsx'

/** The inside of a tile, which loads and fails without the others. */
export function Loaded<T>({
  query,
  rows,
  children,
}: {
  query: UseQueryResult<T>
  rows: number
  children: (data: T) => ReactNode
}) {
  if (query.isPending) return <Skeleton rows={rows} />
  if (query.isSuccess) return children(query.data)
  return (
    <div className="p-3">
      <QueryProblem query={query} />
    </div>
  )
}
