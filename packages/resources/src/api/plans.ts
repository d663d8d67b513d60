import { z } from 'zod'

import { FIELD_EFFECTS } from '../field.ts'
import { flag, list, oneOf, text } from '../values.ts'
import { fieldChangeSchema, limitSchema, valuesSchema } from './resources.ts'

export const CHANGE_ACTIONS = ['create', 'update', 'delete', 'adopt', 'forget'] as const
export const EFFECTS = ['none', 'create', 'delete', ...FIELD_EFFECTS] as const
export type Effect = (typeof EFFECTS)[number]

export const MAX_CHANGES = 500

/** Choices about how one update is made. They are neither compared nor tracked. */
const changeOptionsSchema = z.strictObject({
  /** When nodes are taken away: the ids of the instances to take. Magnum picks the rest. */
  nodesToRemove: list(text(), 1000).optional(),
  /** Update a stack although no input changes, and have Heat fetch its URL again. */
  reapply: flag().optional(),
})
export type ChangeOptions = z.infer<typeof changeOptionsSchema>

export const changeRequestSchema = z.strictObject({
  /** Names the change in `$ref` and in `confirm`. Default: its position, counted from 0. */
  key: text(100).optional(),
  action: oneOf(CHANGE_ACTIONS),
  kind: text(100),
  /** The resource's id, or the provider's import id for it. */
  id: text().optional(),
  inputs: valuesSchema.optional(),
  /** For an update: a resource's `shared` as it was read. What is there but not in `inputs` is removed, whoever set it. */
  seen: valuesSchema.optional(),
  /** For an update: make a new resource, even where the change could be made to this one. */
  replace: flag().optional(),
  /** For an update. */
  options: changeOptionsSchema.optional(),
})
export type ChangeRequest = z.infer<typeof changeRequestSchema>

export const planRequestSchema = z.strictObject({
  changes: z
    .array(changeRequestSchema, 'Enter a list of changes.')
    .min(1, 'A plan needs at least one change.')
    .max(MAX_CHANGES, `A plan takes at most ${MAX_CHANGES} changes.`),
})

/** What the cloud expects to do to one resource inside the one that is changed. */
const partChangeSchema = z.object({
  /** The names that lead to it through nested stacks, and last its own. */
  path: z.array(z.string()),
  type: z.string(),
  change: z.enum(['added', 'updated', 'replaced', 'deleted']),
})
export type PartChange = z.infer<typeof partChangeSchema>

export const changeSchema = z.object({
  key: z.string(),
  action: z.enum(CHANGE_ACTIONS),
  kind: z.string(),
  /** Null for a resource that does not exist yet. */
  id: z.string().nullable(),
  name: z.string(),
  effect: z.enum(EFFECTS),
  destructive: z.boolean(),
  /** Whether something that is running stops, for a while or for good. */
  downtime: z.boolean(),
  losses: z.array(z.string()),
  warnings: z.array(z.string()),
  fields: z.array(fieldChangeSchema),
  /** For a create that takes the place of a resource that is gone: that one's id. */
  succeeds: z.string().optional(),
  /** For an adopt: the inputs as they were read. */
  adopted: valuesSchema.optional(),
  /** The program that asks for it, and its logical name there. */
  program: z.object({ name: z.string(), entry: z.string() }).optional(),
  /** Whether the resource was protected when this was planned. */
  protected: z.boolean().optional(),
  /** For a stack: Heat's preview. */
  parts: z.array(partChangeSchema).optional(),
  /** The names of the resources that `fields` refer to, keyed `kind:id`. */
  names: z.record(z.string(), z.string()),
})
export type Change = z.infer<typeof changeSchema>

export const plannedStepSchema = z.object({
  id: z.string(),
  /** The change that it belongs to. */
  key: z.string(),
  label: z.string(),
})

export const planSchema = z.object({
  id: z.string(),
  title: z.string(),
  changes: z.array(changeSchema),
  steps: z.array(plannedStepSchema),
  quota: z.array(limitSchema.extend({ before: z.number(), after: z.number(), exceeded: z.boolean() })),
  /** What concerns the plan as a whole. */
  warnings: z.array(z.string()),
  expiresAt: z.string(),
})
export type Plan = z.infer<typeof planSchema>

export const applySchema = z.strictObject({ confirm: z.array(text(100)).optional() })
