import { z } from 'zod'

export interface DemoCloudOptions {
  /** Default 0: any free port. */
  port?: number
  /** Brings project `demo` to exactly this many servers. */
  instances?: number
  /** Where the state survives a restart. Without it, the state lives in memory only. */
  stateFile?: string
  /** Multiplies how long state changes take. At 1, a build takes 4 s and a cluster 12 s. */
  pace?: number
  /** Default 2.100. */
  novaMaxVersion?: string
  /** Default one hour. */
  tokenLifetimeSeconds?: number
  /** Service types to leave out of the catalog. */
  without?: string[]
}

const schema = z.object({
  port: z.int().min(0).max(65_535).default(0),
  instances: z.int().min(0).max(1_000_000).optional(),
  stateFile: z.string().min(1).optional(),
  pace: z.number().min(0).default(1),
  novaMaxVersion: z
    .string()
    .regex(/^2\.([1-9]\d?|10[0-4])$/, 'Expected a version from 2.1 to 2.104')
    .default('2.100')
    .transform((version) => Number(version.slice('2.'.length))),
  tokenLifetimeSeconds: z.number().positive().default(3600),
  without: z.array(z.string()).default([]),
})

export function parseOptions(options: DemoCloudOptions) {
  const parsed = schema.safeParse(options)
  if (parsed.success) return parsed.data
  const causes = parsed.error.issues.map((issue) => `${issue.path.join('.')}: ${issue.message}`)
  throw new Error(`Cannot start the demo cloud. ${causes.join('; ')}`)
}
