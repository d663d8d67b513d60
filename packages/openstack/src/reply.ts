import type { z } from 'zod'

import { OpenStackError } from './errors.ts'
import { SERVICE_LABELS, type ServiceName } from './services.ts'

/** An HTTP reply, read to its end. */
export interface RawReply {
  service: ServiceName
  /** Whether the request could have changed something. */
  mutating: boolean
  url: URL
  status: number
  header: (name: string) => string | undefined
  text: string
  /** Undefined when the body is empty or not JSON, as some successful ones are. */
  json: unknown
}

export function requestIdOf(reply: RawReply): string | undefined {
  return reply.header('x-openstack-request-id') ?? reply.header('x-compute-request-id')
}

export function dateOf(reply: RawReply): Date | undefined {
  const time = Date.parse(reply.header('date') ?? '')
  return Number.isNaN(time) ? undefined : new Date(time)
}

export function badReply(reply: RawReply, problem: string): OpenStackError {
  return new OpenStackError(`${SERVICE_LABELS[reply.service]} at ${reply.url.host} ${problem}.`, {
    code: 'badReply',
    service: reply.service,
    status: reply.status,
    requestId: requestIdOf(reply),
    // Of the redirects, only 303 says that the work is done.
    maybeDone: reply.mutating && (reply.status < 300 || reply.status === 303),
  })
}

export function readReply<T>(reply: RawReply, schema: z.ZodType<T>): T {
  const result = schema.safeParse(reply.json)
  if (result.success) return result.data
  if (reply.json === undefined) {
    throw badReply(reply, reply.text.trim() ? 'sent a reply that is not JSON' : 'sent an empty reply')
  }
  const [issue] = result.error.issues
  const where = issue?.path.join('.') || 'the top level'
  throw badReply(reply, `sent a reply of an unexpected shape, at ${where}: ${issue?.message}`)
}
