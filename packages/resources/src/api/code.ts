/** Resources as OpenTofu and Pulumi code, in both directions. */
import { z } from 'zod'

import { flag, list, oneOf, text } from '../values.ts'
import { planRequestSchema } from './plans.ts'
import { valuesSchema } from './resources.ts'

export const EXPORT_FORMATS = ['opentofu', 'pulumi-ts', 'pulumi-yaml'] as const
export type ExportFormat = (typeof EXPORT_FORMATS)[number]

export const CODE_FORMATS = [...EXPORT_FORMATS, 'curl'] as const
export type CodeFormat = (typeof CODE_FORMATS)[number]

export const MAX_PROGRAM_LENGTH = 2_000_000
export const MAX_PROGRAM_RESOURCES = 5000

const choice = {
  format: oneOf(EXPORT_FORMATS),
  /** Also what is not tracked, but would be by adopting the project. */
  all: flag().optional(),
  /** Only this kind. */
  kind: text(100).optional(),
}

export const exportQuerySchema = z.object({
  ...choice,
  /** With `kind`: these ids, tracked or not. Repeat it, or put commas between them. */
  id: z.union([text(20_000), list(text(), 1000)]).optional(),
})

export const exportRequestSchema = z.strictObject({
  ...choice,
  /** These, tracked or not. */
  resources: list(z.strictObject({ kind: text(100), id: text() }), 2000).optional(),
})
export type ExportRequest = z.infer<typeof exportRequestSchema>

export const codeQuerySchema = z.object({ format: oneOf(CODE_FORMATS) })

/** The inputs need not be complete: a form shows itself as code while it is being filled in. */
export const codeRequestSchema = planRequestSchema.extend(codeQuerySchema.shape)

export const programRequestSchema = z.strictObject({
  /** Pulumi YAML. */
  source: z
    .string('Enter the program’s text.')
    .max(MAX_PROGRAM_LENGTH, 'A program may be at most 2,000,000 characters long.'),
  /** Values for the program's `config`, in place of its defaults. */
  config: valuesSchema.optional(),
})
export type ProgramRequest = z.infer<typeof programRequestSchema>
