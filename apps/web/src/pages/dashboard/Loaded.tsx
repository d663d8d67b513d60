import type { UseQueryResult } from '@tanstack/react-query'
import type { ReactNode } from 'react'

import { QueryProblem } from '../../ui/Notice.tsx'

/** The inside of a tile, which loads and fails without the others. `placeholder` takes the room that the answer will. */
export function Loaded<T>({
  query,
  placeholder,
  children,
}: {
  query: UseQueryResult<T>
  placeholder: ReactNode
  children: (data: T) => ReactNode
}) {
  if (query.isPending) return placeholder
  if (query.isSuccess) return children(query.data)
  return (
    <div className="grid *:col-start-1 *:row-start-1">
      <div className="invisible">{placeholder}</div>
      <div className="min-w-0 p-3">
        <QueryProblem query={query} />
      </div>
    </div>
  )
}
