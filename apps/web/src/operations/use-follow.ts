import type { Inputs, Operation } from '@sextant/resources'
import { createContext, use } from 'react'

import type { PanelSearch } from '../links.ts'

/** A form as it was submitted. It may hold secrets, so it lives in memory alone. */
export interface Draft {
  panel: PanelSearch
  values: Inputs
}

export interface Following {
  /** Reports the outcome of an operation that this tab started. */
  follow: (operation: Operation, draft?: Draft) => void
  draftOf: (operationId: string) => Draft | undefined
}

export const FollowContext = createContext<Following | null>(null)

export function useFollow(): Following {
  const value = use(FollowContext)
  if (!value) throw new Error('This component belongs inside the shell.')
  return value
}
