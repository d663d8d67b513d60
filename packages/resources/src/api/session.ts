import { z } from 'zod'

import { SERVICES } from '../field.ts'
import { text, verbatim } from '../values.ts'

export const SIGN_IN_METHODS = ['password', 'applicationCredential', 'token'] as const

export const named = z.object({ id: z.string(), name: z.string() })

export const cloudListSchema = z.object({
  items: z.array(
    z.object({ name: z.string(), methods: z.array(z.enum(SIGN_IN_METHODS)), simulated: z.boolean() }),
  ),
})
export type CloudList = z.infer<typeof cloudListSchema>

export const signInSchema = z.discriminatedUnion(
  'method',
  [
    z.strictObject({
      method: z.literal('password'),
      username: text(),
      password: verbatim(),
      userDomain: text().optional(),
      passcode: text(16).optional(),
    }),
    z.strictObject({ method: z.literal('applicationCredential'), id: text(), secret: verbatim() }),
    z.strictObject({
      method: z.literal('token'),
      token: text(
        8192,
        z.regex(/^[!-~]+$/, 'A token is one unbroken run of letters, digits and punctuation.'),
      ),
    }),
  ],
  { error: `Enter one of ${SIGN_IN_METHODS.join(', ')}.` },
)
export type SignIn = z.infer<typeof signInSchema>

export const sessionSchema = z.object({
  user: named.extend({ domain: z.string() }),
  projects: z.array(named),
  regions: z.array(z.string()),
  expiresAt: z.string(),
})
export type Session = z.infer<typeof sessionSchema>

export const scopeSchema = z.object({
  project: named,
  region: z.string(),
  roles: z.array(z.string()),
  /** Why this user cannot change things here, or null. OpenStack's own refusal remains the authority. */
  readOnly: z.string().nullable(),
  /** The services in this region's catalog. */
  services: z.array(z.enum(SERVICES)),
})
export type ScopeInfo = z.infer<typeof scopeSchema>
