import { z } from 'zod'

import type { Endpoint } from './catalog.ts'
import { hasCode } from './errors.ts'
import type { RawReply } from './reply.ts'
import { VERSION_PATTERN, type Versions } from './versions.ts'

/** Clouds are upgraded under a running console. */
const ANSWER_TTL_MS = 60 * 60_000
/** A missing version document may be a gateway's passing mistake. */
const SILENCE_TTL_MS = 30_000

const entrySchema = z.object({
  id: z.string().optional(),
  min_version: z.string().nullish(),
  max_version: z.string().nullish(),
  version: z.string().nullish(),
})
const entriesSchema = z.array(entrySchema)
const documentSchema = z.union([
  z.object({ version: entrySchema }).transform((body) => [body.version]),
  z.object({ versions: entriesSchema }).transform((body) => body.versions),
  z.object({ versions: z.object({ values: entriesSchema }) }).transform((body) => body.versions.values),
])

/** `versions` is absent for an API that says it has no microversions. */
interface Answer {
  versions?: Versions
}

function toVersions(min?: string | null, max?: string | null): Versions | undefined {
  return min && max && VERSION_PATTERN.test(min) && VERSION_PATTERN.test(max) ? { min, max } : undefined
}

function readAnswer(reply: RawReply, api: string): Answer | undefined {
  const entries = documentSchema.safeParse(reply.json).data ?? []
  const bare = (id: string) => id.replace(/\.0$/, '')
  const entry = entries.length === 1 ? entries[0] : entries.find(({ id }) => id && bare(id) === bare(api))
  if (entry) return { versions: toVersions(entry.min_version, entry.max_version || entry.version) }

  // Magnum's versioned document gives the range in headers only.
  const bound = (end: string) => reply.header(`openstack-api-${end}-version`)?.split(' ').at(-1)
  const versions = toVersions(bound('minimum'), bound('maximum'))
  return versions && { versions }
}

/**
 * Remembers each endpoint's microversions. Only results are shared: a request under way belongs to one
 * caller, whose bad token or cancellation must not fail another's call.
 */
export class Discovery {
  readonly #known = new Map<string, Answer & { until: number }>()

  async versions(endpoint: Endpoint, get: (url: URL) => Promise<RawReply>): Promise<Versions | undefined> {
    const known = this.#known.get(endpoint.versioned)
    if (known && known.until > Date.now()) return known.versions

    const answer = await ask(endpoint, get)
    const until = Date.now() + (answer ? ANSWER_TTL_MS : SILENCE_TTL_MS)
    // Silence is no reason to doubt an earlier answer.
    const { versions } = answer ?? known ?? {}
    this.#known.set(endpoint.versioned, { versions, until })
    return versions
  }

  forget(endpoint: Endpoint): void {
    this.#known.delete(endpoint.versioned)
  }
}

async function ask(endpoint: Endpoint, get: (url: URL) => Promise<RawReply>): Promise<Answer | undefined> {
  const api = endpoint.versioned.slice(endpoint.root.length + 1)
  for (const address of [endpoint.versioned, endpoint.root]) {
    try {
      const answer = readAnswer(await get(new URL(`${address}/`)), api)
      if (answer) return answer
    } catch (error) {
      // These mean a hidden document. Anything else is an outage or a bad token, and must be told as such.
      if (!hasCode(error, 'notFound', 'forbidden', 'badRequest', 'badReply', 'unsupportedVersion'))
        throw error
    }
  }
  return undefined
}
