import { z } from 'zod'

import { integer, oneOf, text } from '../values.ts'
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
  /** The plan's changes. An action has one, without fields; a drain has more. */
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

/** What an action would do if it were started now. */
export const actionPreviewSchema = operationSchema.pick({ title: true, changes: true }).extend({
  steps: z.array(plannedStepSchema),
})
export type ActionPreview = z.infer<typeof actionPreviewSchema>

const moment = z
  .union(
    [z.iso.datetime({ offset: true }), z.iso.date()],
    'Enter a date such as 2026-03-01, or a time such as 2026-03-01T12:00:00Z.',
  )
  .optional()

const filters = {
  kind: text(100).optional(),
  resourceId: text().optional(),
  status: oneOf(OPERATION_STATUSES).optional(),
  /** A user's name or id. */
  author: text().optional(),
  /** Words that must all occur in the title, a resource's name or id, a changed field's name, the error or a request id. */
  q: text(1000).optional(),
  /** Both count. A date alone is that whole day, in UTC. */
  since: moment,
  until: moment,
}

export const operationQuerySchema = z.object({
  ...filters,
  limit: integer(1, 200).optional(),
  cursor: text(100).optional(),
})

export const activityQuerySchema = z.object({ ...filters, format: oneOf(['csv', 'json']) })
export type ActivityQuery = z.infer<typeof activityQuerySchema>
export type OperationQuery = z.infer<typeof operationQuerySchema>

/** Newest first. */
export const operationListSchema = z.object({
  items: z.array(operationSchema),
  nextCursor: z.string().nullable(),
})
export type OperationList = z.infer<typeof operationListSchema>

export const resumeSchema = z.strictObject({ choice: text(300) })
