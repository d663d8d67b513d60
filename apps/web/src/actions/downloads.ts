import type { Kind, Row } from '@sextant/resources'
import type { ReactNode } from 'react'

import type { Scope } from '../api/queries.ts'

export interface Downloadable {
  label: string
  /** Why this resource has no such file. */
  unavailable: (row: Row) => string | undefined
  /** Saves the file, and returns what to tell the user about it. */
  save: (scope: Scope, row: Row) => Promise<ReactNode>
}

export const downloads: Record<NonNullable<Kind['downloads']>[number], Downloadable> = {
  kubeconfig: {
    label: 'kubeconfig',
    unavailable: (row) => (row.apiAddress ? undefined : 'It has no API address yet.'),
    save: async (scope, row) => (await import('./kubeconfig.tsx')).saveKubeconfig(scope, row),
  },
}
