/** What Sextant tracks, and the plans that bring it and the cloud together. */
import { z } from 'zod'

import { list, text } from '../values.ts'
import { MAX_CHANGES } from './plans.ts'
import { fieldChangeSchema } from './resources.ts'

const identity = { kind: z.string(), id: z.string(), name: z.string(), protected: z.boolean() }

export const trackedSchema = z.object({
  /** `programs`: the names of those that list it. */
  items: z.array(z.object({ ...identity, programs: z.array(z.string()) })),
})
export type TrackedList = z.infer<typeof trackedSchema>

export const driftQuerySchema = z.object({ kind: text(100).optional(), id: text().optional() })
export type DriftQuery = z.infer<typeof driftQuerySchema>

export const driftSchema = z.object({
  items: z.array(
    z.object({
      ...identity,
      /** Unknown: the service that could tell is down. */
      state: z.enum(['changed', 'missing', 'unknown']),
      /** Why it is unknown. */
      reason: z.string().optional(),
      /** From the tracked value to the live one. */
      fields: z.array(fieldChangeSchema),
    }),
  ),
  /** How many tracked resources were compared. */
  checked: z.int(),
})
export type Drift = z.infer<typeof driftSchema>

/** `fields`: only these of what has drifted. */
export const driftChoiceSchema = z.strictObject({
  items: list(
    z.strictObject({ kind: text(100), id: text(), fields: list(text(100), 100).min(1).optional() }),
    MAX_CHANGES,
  ).min(1, 'Name at least one resource.'),
})
export type DriftChoice = z.infer<typeof driftChoiceSchema>['items'][number]

export const adoptionSchema = z.strictObject({
  /** Default: every kind that belongs to the project or to the user. */
  kinds: list(text(100), 100).optional(),
})

export const revertSchema = z.strictObject({
  /** The change whose resource goes back. Default: all of the operation's. */
  key: text(100).optional(),
})
