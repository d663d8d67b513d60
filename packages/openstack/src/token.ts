import { z } from 'zod'

import { catalogSchema, type CatalogEntry } from './catalog.ts'
import { readReply, type RawReply } from './reply.ts'

export interface Project {
  id: string
  name: string
}

/** Plain data, so that it can be stored as JSON. `id` is the secret. */
export interface Token {
  id: string
  /** ISO 8601, in UTC. */
  expiresAt: string
  methods: string[]
  user: { id: string; name: string; domain: string }
  project?: Project
  roles: string[]
  catalog: CatalogEntry[]
}

// JavaScript would read a time without a zone as local; OpenStack means UTC.
const timeSchema = z.iso
  .datetime({ offset: true, local: true })
  .transform((time) => new Date(/(Z|[+-]\d\d:\d\d)$/.test(time) ? time : `${time}Z`).toISOString())

const tokenSchema = z.object({
  token: z.object({
    expires_at: timeSchema,
    methods: z.array(z.string()),
    user: z.object({
      id: z.string(),
      name: z.string(),
      domain: z.object({ id: z.string().optional(), name: z.string().optional() }).optional(),
    }),
    project: z.object({ id: z.string(), name: z.string() }).optional(),
    roles: z.array(z.object({ name: z.string() })).default([]),
    catalog: catalogSchema.default([]),
  }),
})

export function readToken(reply: RawReply, id: string): Token {
  const { expires_at, methods, user, project, roles, catalog } = readReply(reply, tokenSchema).token
  return {
    id,
    expiresAt: expires_at,
    methods,
    user: { id: user.id, name: user.name, domain: user.domain?.name ?? user.domain?.id ?? '' },
    project,
    roles: roles.map((role) => role.name),
    catalog,
  }
}
