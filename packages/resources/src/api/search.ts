import { z } from 'zod'

import { problemSchema } from './problem.ts'
import { rowSchema } from './resources.ts'

/** Without `q`, nothing is found, and the lists start loading. */
export const searchQuerySchema = z.object({ q: z.string().max(500).optional() })

const hitSchema = z.object({
  kind: z.string(),
  row: rowSchema,
  /** The text is the whole of its name, its id, an address or a tag. */
  exact: z.boolean(),
  /** Where the text was found, unless in the name. A value that is an id is left out. */
  match: z.object({ label: z.string(), value: z.string().optional() }).optional(),
})
export type Hit = z.infer<typeof hitSchema>

export const foundSchema = z.object({
  /** The best first. */
  hits: z.array(hitSchema),
  /** The kinds that have more matches than `hits` holds, each with the `q` that its list takes. */
  more: z.array(z.object({ kind: z.string(), q: z.string(), total: z.int() })),
  /** The kinds that are still loading: ask again. */
  pending: z.array(z.string()),
  failed: z.array(z.object({ kind: z.string(), problem: problemSchema })),
})
export type Found = z.infer<typeof foundSchema>
