import { z } from 'zod'

import { FIELD_EFFECTS } from '../field.ts'
import { flag, integer } from '../values.ts'
import { problemSchema } from './problem.ts'

export const valuesSchema = z.record(z.string(), z.unknown())

const identity = {
  id: z.string(),
  name: z.string(),
  /** OpenStack's own word, or null for a kind that has no status. */
  status: z.string().nullable(),
  /** Why it has that status, such as Nova's fault. */
  statusReason: z.string().optional(),
  /** What the cloud is doing to it right now, when the status does not say. */
  task: z.string().optional(),
  /** It shows here, but is another project's to change. */
  foreign: z.literal(true).optional(),
  /** The stack or cluster that made it. Rows tell this of stacks only. */
  managedBy: z.object({ kind: z.string(), id: z.string(), name: z.string() }).optional(),
}

/** A row also holds the kind's outputs and the inputs that the cloud's own list tells. */
export const rowSchema = z.looseObject(identity)
export type Row = z.infer<typeof rowSchema>

export const listQuerySchema = z.object({
  /** Words that must all occur in a row. `field:value` looks in that field alone: see `search.ts`. */
  q: z.string().max(1000).optional(),
  /** Only the row with this id or, failing that, this name. */
  id: z.string().max(255).optional(),
  /** A field name, after a minus for descending order. */
  sort: z.string().max(100).optional(),
  limit: integer(1, 1000).optional(),
  cursor: z.string().max(2000).optional(),
  /** How many rows to skip, to jump into the middle. Unlike a cursor, it shifts as rows come and go. */
  offset: integer(0, 10_000_000).optional(),
  /** Fields, with commas between them, whose values are counted among the matching rows. */
  facets: z.string().max(300).optional(),
  /** Answer at once from the rows at hand, if they are less than a minute old. */
  recent: flag().optional(),
})
export type ListQuery = z.infer<typeof listQuerySchema>

/** The page scrolls through a list in windows of this many rows. */
export const WINDOW_ROWS = 50

export function windowQuery({ q, sort }: Pick<ListQuery, 'q' | 'sort'>, index: number): ListQuery {
  return { q, sort, offset: index * WINDOW_ROWS || undefined, limit: WINDOW_ROWS }
}

export const listSchema = z.object({
  items: z.array(rowSchema),
  total: z.int(),
  nextCursor: z.string().nullable(),
  /** False while later pages are still coming from the cloud. */
  complete: z.boolean(),
  asOf: z.string(),
  /** How many of the matching rows have each status. */
  statuses: z.record(z.string(), z.int()),
  /** For each field that was asked for, as it was spelled: its 100 most common values, the commonest first. */
  facets: z.record(z.string(), z.array(z.object({ value: z.string(), count: z.int() }))).optional(),
  /** While the list is incomplete: how many rows have come, and about how many there are if the cloud tells. */
  progress: z.object({ loaded: z.int(), expected: z.int().optional() }).optional(),
  /** Set when the last refresh failed, and the rows are those of `asOf`. */
  stale: problemSchema.optional(),
})
export type ResourceList = z.infer<typeof listSchema>

export const resourceSchema = z.object({
  ...identity,
  importId: z.string(),
  inputs: valuesSchema,
  outputs: valuesSchema,
  /** The whole of each input that others may add to, such as metadata. `inputs` has only the tracked part. */
  shared: valuesSchema,
  tracked: z.boolean(),
  protected: z.boolean(),
  /** Inputs that could not be read just now, because a service is down. */
  gaps: z.array(z.object({ fields: z.array(z.string()), reason: z.string() })),
})
export type Resource = z.infer<typeof resourceSchema>

export const fieldChangeSchema = z.object({
  path: z.string(),
  from: z.unknown(),
  to: z.unknown(),
  effect: z.enum(FIELD_EFFECTS),
  unknown: z.literal(true).optional(),
  /** Of a map: the keys whose values differ although both are masked. */
  changedSecrets: z.array(z.string()).optional(),
})

/** For each input that this cloud cannot take, the reason. One inside a block is named like `blockDevices.volumeType`. */
export const supportSchema = z.object({ unsupported: z.record(z.string(), z.string()) })
export type Support = z.infer<typeof supportSchema>

export const limitSchema = z.object({
  name: z.string(),
  label: z.string(),
  unit: z.enum(['MiB', 'GiB']).optional(),
  /** Null: unlimited. */
  limit: z.number().nullable(),
})

export const quotaSchema = z.object({ items: z.array(limitSchema.extend({ used: z.number() })) })
export type Quota = z.infer<typeof quotaSchema>

export const kubeconfigRequestSchema = z.strictObject({
  csr: z
    .string()
    .max(16_384)
    .regex(/-----BEGIN (NEW )?CERTIFICATE REQUEST-----/, 'Enter a certificate request in PEM form.')
    .optional(),
})

export const kubeconfigSchema = z.object({
  kubeconfig: z.string(),
  host: z.string(),
  /** These three are null for a cluster without TLS. */
  clusterCaCertificate: z.string().nullable(),
  clientCertificate: z.string().nullable(),
  expiresAt: z.string().nullable(),
})
export type Kubeconfig = z.infer<typeof kubeconfigSchema>

export const consoleLogQuerySchema = z.object({
  /** How many lines from the end. Default: 1,000. */
  lines: integer(1, 20_000).optional(),
})

export const consoleLogSchema = z.object({ output: z.string() })

/** The address is always http or https, and holds a short-lived secret. */
export const consoleSchema = z.object({ url: z.string() })

/** Newest first. An entry whose `requestId` is on a step of an operation is that step. */
export const actionLogSchema = z.object({
  items: z.array(
    z.object({
      action: z.string(),
      requestId: z.string(),
      userId: z.string().nullable(),
      at: z.string().nullable(),
      failed: z.boolean(),
    }),
  ),
})
export type ActionLog = z.infer<typeof actionLogSchema>
