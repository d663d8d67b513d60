import { z } from 'zod'

import { integer, text } from '../values.ts'
import { changeSchema, plannedStepSchema } from './plans.ts'
import { problemSchema } from './problem.ts'
import { named } from './session.ts'

export const OPERATION_STATUSES = ['queued', 'running', 'paused', 'succeeded', 'failed', 'cancelled'] as const
export type OperationStatus = (typeof OPERATION_STATUSES)[number]

export function isFinished(status: OperationStatus): boolean {
  return status === 'succeeded' || status === 'failed' || status === 'cancelled'
}

export const stepSchema = plannedStepSchema.extend({
  status: z.enum(['pending', 'running', 'succeeded', 'failed', 'skipped']),
  requestId: z.string().optional(),
  startedAt: z.string().optional(),
  finishedAt: z.string().optional(),
  error: problemSchema.optional(),
})
export type Step = z.infer<typeof stepSchema>

export const operationSchema = z.object({
  id: z.string(),
  title: z.string(),
  status: z.enum(OPERATION_STATUSES),
  author: named,
  createdAt: z.string(),
  finishedAt: z.string().nullable(),
  /** The plan's changes. An action has one, without fields. */
  changes: z.array(changeSchema),
  steps: z.array(stepSchema),
  /** The resources that the operation has made or touched so far. */
  results: z.array(z.object({ key: z.string(), kind: z.string(), id: z.string() })),
  pause: z
    .object({
      reason: z.enum(['signIn', 'uncertain']),
      message: z.string(),
      choices: z.array(z.object({ choice: z.string(), label: z.string() })),
    })
    .nullable(),
  /** The first failure, with the steps that are left to do. */
  error: problemSchema.extend({ remaining: z.array(z.string()) }).nullable(),
})
export type Operation = z.infer<typeof operationSchema>

export const operationQuerySchema = z.object({
  kind: text(100).optional(),
  resourceId: text().optional(),
  limit: integer(1, 200).optional(),
  cursor: text(100).optional(),
})
export type OperationQuery = z.infer<typeof operationQuerySchema>

/** Newest first. */
export const operationListSchema = z.object({
  items: z.array(operationSchema),
  nextCursor: z.string().nullable(),
})
export type OperationList = z.infer<typeof operationListSchema>

export const resumeSchema = z.strictObject({ choice: text(300) })

/** The data of each message on the event stream. */
export type ScopeEvent =
  /** Rows of this kind changed, or its list became complete, stale or fresh. */
  | { type: 'list'; kind: string }
  | { type: 'operation'; operation: Operation }
  /** The login is no longer good for this scope. The stream ends after it. */
  | { type: 'signedOut' }
