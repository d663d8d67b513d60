import { z } from 'zod'

import type { Scope } from '../api/queries.ts'

const KEY = 'sextant.scope'
const schema = z.object({ cloud: z.string(), projectId: z.string(), region: z.string() })

/** Storage throws where the user has turned it off, and the page works without it. */
function attempt<T>(access: () => T): T | undefined {
  try {
    return access()
  } catch {
    return undefined
  }
}

export const lastScope = {
  read: () => attempt<Scope>(() => schema.parse(JSON.parse(localStorage.getItem(KEY) ?? ''))),
  write: (scope: Scope) => attempt(() => localStorage.setItem(KEY, JSON.stringify(scope))),
  clear: () => attempt(() => localStorage.removeItem(KEY)),
}
