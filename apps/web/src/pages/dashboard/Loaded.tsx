import type { UseQueryResult } from '@tanstack/react-query'
import type { ReactNode } from 'react'

import { QueryProblem } from '../../ui/Notice.tsx'
import { Skeleton } from '../../ui/Skeleton.tsx'

/** The inside of a tile, which loads and fails without the others. */
export function Loaded<T>({
  query,
  rows,
  placeholder = <Skeleton rows={rows} />,
  children,
}: {
  query: UseQueryResult<T>
  rows?: number
  /** In place of `rows` of skeleton: something that takes the room that the answer will. */
  placeholder?: ReactNode
  children: (data: T) => ReactNode
}) {
  if (query.isPending) return placeholder
  if (query.isSuccess) return children(query.data)
  return (
    <div className="grid *:col-start-1 *:row-start-1">
      <div aria-hidden className="invisible">
        {placeholder}
      </div>
      <div className="min-w-0 p-3">
        <QueryProblem query={query} />
      </div>
    </div>
  )
}
