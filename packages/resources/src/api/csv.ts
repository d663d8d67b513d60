import { z } from 'zod'

import { listQuerySchema } from './resources.ts'

export const csvQuerySchema = listQuerySchema.pick({ q: true, sort: true }).extend({
  /** Field names, with commas between them. Default: those of the list page, and the id. */
  columns: z.string().max(2000).optional(),
})
export type CsvQuery = z.infer<typeof csvQuerySchema>
