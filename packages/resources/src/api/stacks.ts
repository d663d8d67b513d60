import { z } from 'zod'

import { stack } from '../kinds/stack.ts'

const message = z.string().optional()
const bound = z.number().optional()

const constraintSchema = z.union([
  z.object({ rule: z.enum(['length', 'range']), min: bound, max: bound, message }),
  z.object({ rule: z.literal('modulo'), step: z.number(), offset: z.number(), message }),
  z.object({ rule: z.literal('values'), values: z.array(z.unknown()), message }),
  z.object({ rule: z.literal('pattern'), pattern: z.string(), message }),
  /** One that only Heat can check, such as `nova.flavor`. */
  z.object({ rule: z.literal('custom'), name: z.string(), message }),
])
export type Constraint = z.infer<typeof constraintSchema>

const parameterSchema = z.object({
  name: z.string(),
  type: z.enum(['string', 'number', 'boolean', 'list', 'json']),
  label: z.string(),
  description: z.string().optional(),
  /** With none, the parameter needs a value. */
  default: z.unknown().optional(),
  hidden: z.boolean(),
  immutable: z.boolean(),
  constraints: z.array(constraintSchema),
})
export type Parameter = z.infer<typeof parameterSchema>

export const parameterFormSchema = z.object({
  description: z.string().optional(),
  parameters: z.array(parameterSchema),
  groups: z.array(
    z.object({
      label: z.string().optional(),
      description: z.string().optional(),
      parameters: z.array(z.string()),
    }),
  ),
})
export type ParameterForm = z.infer<typeof parameterFormSchema>

export const stackSourceSchema = stack.inputs.pick({ templateOpts: true, environmentOpts: true })

const stackResourceSchema = z.object({
  /** The names of the resources that lead to it through nested stacks, and last its own. */
  path: z.array(z.string()),
  type: z.string(),
  status: z.string(),
  statusReason: z.string().nullable(),
  physicalId: z.string().nullable(),
  /** The names of the resources in the same stack that need it. */
  requiredBy: z.array(z.string()),
  nestedStackId: z.string().nullable(),
  /** What it is among Sextant's kinds, once it exists. */
  link: z.object({ kind: z.string(), id: z.string() }).nullable(),
  updatedAt: z.string().nullable(),
})
export type StackResource = z.infer<typeof stackResourceSchema>

export const stackResourcesSchema = z.object({
  /** Each one before those that are nested in it. */
  items: z.array(stackResourceSchema),
  /** Of a failed or rolled back stack: the innermost resource that failed. It may no longer exist. */
  failure: z
    .object({ path: z.array(z.string()), type: z.string().nullable(), reason: z.string() })
    .nullable(),
})
export type StackResources = z.infer<typeof stackResourcesSchema>

/** The newest 500, newest first, of nested stacks too. */
export const stackEventsSchema = z.object({
  items: z.array(
    z.object({
      id: z.string(),
      at: z.string().nullable(),
      /** As a resource's. Empty for the stack itself. */
      path: z.array(z.string()),
      status: z.string(),
      reason: z.string().nullable(),
    }),
  ),
})
export type StackEvents = z.infer<typeof stackEventsSchema>
