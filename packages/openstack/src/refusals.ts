import { STATUS_CODES } from 'node:http'

import { z } from 'zod'

import { OpenStackError, type ErrorCode } from './errors.ts'
import { dateOf, requestIdOf, type RawReply } from './reply.ts'
import { SERVICE_LABELS } from './services.ts'

const MAX_MESSAGE_LENGTH = 1000

const text = z.string().optional().catch(undefined)
const faultSchema = z.object({
  type: text,
  message: text,
  detail: text,
  explanation: text,
  faultstring: text,
})
const objectSchema = z.record(z.string(), z.unknown())

interface Fault {
  /** The key that wraps it (`overLimit`) or the type it declares (`OverQuota`). */
  kind?: string
  message: string
}

/** Services differ in the key that wraps a fault, or use none, but agree on the fields inside it. */
function findFault(json: unknown): Fault | undefined {
  const body = objectSchema.safeParse(json).data ?? {}
  const places: [string | undefined, unknown][] = [...Object.entries(body), [undefined, body]]
  for (const [key, value] of places) {
    const fault = faultSchema.safeParse(Array.isArray(value) ? value[0] : value).data
    const message = fault?.message || fault?.detail || fault?.faultstring || fault?.explanation
    if (message) return { kind: fault?.type ?? key, message }
  }
  const bare = text.parse(body.NeutronError ?? body.error ?? json)
  return bare ? { message: bare } : undefined
}

const ENTITIES: Record<string, string> = { lt: '<', gt: '>', amp: '&', quot: '"', '#x27': "'", '#39': "'" }

function htmlToText(html: string): string {
  return html
    .replace(/<(head|style|script|address)\b.*?<\/\1>/gis, ' ')
    .replace(/<[^<>]*>/g, ' ')
    .replace(/&(#?\w+);/g, (entity, name: string) => ENTITIES[name] ?? entity)
}

function tidy(message: string): string {
  const plain = message
    .replace(/Traceback \(most recent call last\).*/s, '')
    .replace(/\s+/g, ' ')
    .replace(/ ?\((HTTP \d{3}|Request-ID: [\w-]+)\)/gi, '')
    .replace(/ ?Neutron server returns request_ids: \[[^\]]*\]/g, '')
    .replace(/[ [(]*\breq-[\da-f-]{36}[\])]*/g, '')
    .replace(/(?<=\S) The server could not comply with the request since .*/, '')
    .trim()
  return plain.length > MAX_MESSAGE_LENGTH ? `${plain.slice(0, MAX_MESSAGE_LENGTH)}…` : plain
}

function explain(reply: RawReply, fault: Fault | undefined): string {
  // Cut first, so that the patterns never run over a huge page.
  const said = (fault?.message ?? (reply.json === undefined ? reply.text : '')).slice(0, 20_000)
  // Elsewhere angle brackets are the user's own text, quoted back.
  const isHtml = fault ? /<br ?\/?>\s*$/.test(said) || reply.service === 'image' : /^\s*</.test(said)
  const message = tidy(isHtml ? htmlToText(said) : said)
  if (fault && message) return message

  const status = `${reply.status} ${STATUS_CODES[reply.status] ?? ''}`.trim()
  const rest = message.startsWith(status) ? message.slice(status.length).trim() : message
  const answered = `${SERVICE_LABELS[reply.service]} at ${reply.url.host} answered ${status}`
  return rest ? `${answered}: ${rest}` : `${answered}.`
}

function retryAfterMs(reply: RawReply): number | undefined {
  const value = reply.header('retry-after')?.trim() ?? ''
  if (/^\d+(\.\d+)?$/.test(value)) return Number(value) * 1000
  const wait = Date.parse(value) - (dateOf(reply)?.getTime() ?? Date.now())
  return Number.isNaN(wait) ? undefined : Math.max(0, wait)
}

const QUOTA_WORDS = /quota exceeded|exceeds? .*quota|limit exceeded|maximum number of|reached the maximum/i

function isQuota({ service, status }: RawReply, fault: Fault | undefined): boolean {
  if (!fault) return false
  if (fault.kind === 'OverQuota') return true
  // Cinder adds Retry-After to these, although waiting frees no quota.
  if (service === 'volume' && status === 413) return fault.kind === 'overLimit'
  if (service === 'orchestration') return /reached the maximum/i.test(fault.message)
  return (status === 403 || status === 413) && QUOTA_WORDS.test(fault.message.slice(0, MAX_MESSAGE_LENGTH))
}

const CODES: Record<number, ErrorCode> = {
  401: 'unauthorized',
  403: 'forbidden',
  404: 'notFound',
  406: 'unsupportedVersion',
  408: 'timeout',
  409: 'conflict',
  410: 'notFound',
  412: 'conflict',
  429: 'rateLimited',
}

function classify(reply: RawReply, fault: Fault | undefined): ErrorCode {
  if (reply.status >= 500) return 'serverError'
  if (reply.status === 401 && reply.header('openstack-auth-receipt')) return 'passcodeRequired'
  if (isQuota(reply, fault)) return 'quota'
  if (reply.status === 413 && retryAfterMs(reply) !== undefined) return 'rateLimited'
  return CODES[reply.status] ?? 'badRequest'
}

/** The error for a reply with a status of 400 or more. */
export function refusal(reply: RawReply): OpenStackError {
  const fault = findFault(reply.json)
  const code = classify(reply, fault)
  return new OpenStackError(explain(reply, fault), {
    code,
    service: reply.service,
    status: reply.status,
    requestId: requestIdOf(reply),
    maybeDone: reply.mutating && reply.status >= 500 && reply.status !== 501 && reply.status !== 503,
    retryAfterMs: code === 'quota' ? undefined : retryAfterMs(reply),
  })
}
