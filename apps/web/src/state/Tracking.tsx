import { useQuery } from '@tanstack/react-query'
import type { ReactNode } from 'react'

import { trackedQuery } from '../api/queries.ts'
import { useScope } from '../hooks/use-scope.ts'
import { TrackedContext } from './use-tracking.ts'

/** Tells all inside it what is tracked and protected. */
export function Tracking({ children }: { children: ReactNode }) {
  const { data } = useQuery(trackedQuery(useScope().scope))
  return <TrackedContext value={data}>{children}</TrackedContext>
}
