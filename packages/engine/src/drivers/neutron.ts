/** What Neutron's resources have in common. */
import { z } from 'zod'

import type { Context } from '../context.ts'
import { time } from './wire.ts'

/** Neutron lets go of a deleted instance's ports a moment after Nova has. */
export const PORTS_LINGER_MS = 10_000

export const neutronItem = z.object({
  id: z.string(),
  name: z.string().default(''),
  project_id: z.string(),
  created_at: time,
})

/** Keeps a collection to the scope's own project. */
export const ownOnly = {
  query: (ctx: Context) => ({ project_id: ctx.scope.projectId }),
  belongs: (item: { project_id: string }, ctx: Context) => item.project_id === ctx.scope.projectId,
}
