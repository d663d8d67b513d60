import { z } from 'zod'

import { fail } from '../frame/errors.ts'
import { admin, member, reaches, reader, type Call } from '../frame/route.ts'
import type { Server, VmState } from './model.ts'

export const policy = {
  reader: (rule: string) => reader(`os_compute_api:${rule}`),
  member: (rule: string) => member(`os_compute_api:${rule}`),
  admin: (rule: string) => admin(`os_compute_api:${rule}`),
}

export const links = ({ root }: Call, path: string) => [
  { rel: 'self', href: `${root}/v2.1/${path}` },
  { rel: 'bookmark', href: `${root}/${path}` },
]

/** An optional field that only some microversions know; the others refuse it as they would any unknown key. */
export const fieldIf = <T>(known: boolean, name: string, schema: z.ZodType<T>) =>
  (known
    ? schema
    : z.custom<T>(
        () => false,
        `Invalid input for field/attribute ${name}. Additional properties are not allowed ('${name}' was unexpected)`,
      )
  ).optional()

/** Nova's idea of printable stops at U+FFFF, so it leaves out most emoji. */
const PRINTABLE = /^[^\p{C}\p{Zl}\p{Zp}\u{10000}-\u{10FFFF}]*$/u

export const displayName = z
  .string()
  .min(1, "'' is too short")
  .max(255, 'It is too long')
  .refine(
    (name) => name === name.trim() && PRINTABLE.test(name),
    "An invalid 'name' value was provided. The name must be: printable characters. Can not start or end with whitespace.",
  )

export const description = z
  .string()
  .max(255)
  .regex(PRINTABLE, 'It has characters that are not printable')
  .nullable()

export const metadata = z.record(
  z
    .string()
    .regex(/^[a-zA-Z0-9\-_:. ]{1,255}$/, "does not match any of the regexes: '^[a-zA-Z0-9-_:. ]{1,255}$'"),
  z.string().max(255),
)

export const tag = z
  .string()
  .min(1)
  .max(60)
  .regex(/^[^,/]*$/, "It does not match '^[^,/]*$'")
export const tags = z
  .array(tag)
  .max(50)
  .transform((list) => [...new Set(list)].sort())

/** Python's decoder skips what is not of the alphabet, and then minds only the padding. */
export const userData = z
  .string()
  .max(65_535)
  .refine(
    (text) => text.replaceAll(/[^A-Za-z0-9+/=]/g, '').length % 4 === 0,
    "Invalid input for field/attribute user_data. It is not a 'base64'",
  )
export const flavorRef = z.union([z.string().min(1), z.int()]).transform(String)
export const accessAddresses = { accessIPv4: z.ipv4().optional(), accessIPv6: z.ipv6().optional() }
export const diskConfig = { 'OS-DCF:diskConfig': z.enum(['AUTO', 'MANUAL']).optional() }
export const personality = z.array(z.strictObject({ path: z.string(), contents: z.base64() }))
export const looseBoolean = z.union([z.boolean(), z.stringbool()])
export const looseInteger = z.union([
  z.int(),
  z
    .string()
    .regex(/^-?\d+$/)
    .transform(Number),
])
export const integerFrom = (least: number) =>
  looseInteger.pipe(
    z
      .number()
      .min(least)
      .max(2 ** 31 - 1),
  )

export function findServer(call: Call, { deleted = false } = {}): Server {
  const server = call.cloud.servers.get(call.param('id'))
  if (!server || !reaches(call, server.projectId) || (server.vmState === 'deleted' && !deleted)) {
    fail(404, `Instance ${call.param('id')} could not be found.`)
  }
  return server
}

function refuseState(server: Server, verb: string, state: string): never {
  fail(409, `Cannot '${verb}' instance ${server.id} while it is in ${state}`)
}

export function requireVmState(server: Server, verb: string, allowed: VmState[]): void {
  if (!allowed.includes(server.vmState)) refuseState(server, verb, `vm_state ${server.vmState}`)
}

export function requireNoTask(server: Server, verb: string): void {
  if (server.taskState) refuseState(server, verb, `task_state ${server.taskState}`)
}

/** A lock does not hold back an admin. */
export function requireUnlocked(call: Call, server: Server): void {
  if (server.lock && !call.isAdmin) fail(409, `Instance ${server.id} is locked`)
}

/** The server must be unlocked, in one of these states, and busy with nothing. */
export function requireIdle(call: Call, server: Server, verb: string, allowed: VmState[]): void {
  requireUnlocked(call, server)
  requireVmState(server, verb, allowed)
  requireNoTask(server, verb)
}
