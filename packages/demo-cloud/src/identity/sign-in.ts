import { randomBytes } from 'node:crypto'

import { z } from 'zod'

import { fail, unauthorized } from '../frame/errors.ts'
import type { Visit } from '../frame/service.ts'
import type { Table } from '../frame/table.ts'
import { rolesOn, tokenRoles, validToken } from './access.ts'
import { DOMAIN, type Token } from './model.ts'

const named = z.object({ id: z.string().optional(), name: z.string().optional() })
const reference = named.extend({ domain: named.optional() })

const request = z.object({
  auth: z.object({
    identity: z.object({
      methods: z.array(z.string()).min(1),
      password: z.object({ user: reference.extend({ password: z.string() }) }).optional(),
      token: z.object({ id: z.string() }).optional(),
      application_credential: named.extend({ secret: z.string(), user: reference.optional() }).optional(),
    }),
    scope: z.union([z.literal('unscoped'), z.object({ project: reference.optional() })]).optional(),
  }),
})
type Auth = z.infer<typeof request>['auth']

/** What one method establishes. */
type Proof = Pick<Token, 'userId' | 'methods'> &
  Partial<Pick<Token, 'projectId' | 'expiresAt' | 'credentialId' | 'auditIds'>>

const expecting = (attribute: string, target: string): never =>
  fail(400, `Expecting to find ${attribute} in ${target}. The server could not comply with the request.`)

/** Keystone's database compares names without regard to case. */
export const sameName = (a: string, b: string | undefined): boolean => a.toLowerCase() === b?.toLowerCase()

function resolve<T extends { id: string; name: string }>(
  table: Table<T>,
  ref: z.infer<typeof reference>,
  noun: string,
) {
  if (ref.id !== undefined) return table.get(ref.id)
  const domain = ref.domain ?? expecting('domain', noun)
  if (domain.id !== DOMAIN.id && !sameName(DOMAIN.name, domain.name)) return undefined
  return table.find((row) => sameName(row.name, ref.name))
}

function byPassword({ cloud }: Visit, { identity }: Auth): Proof {
  const given = identity.password?.user ?? expecting('password', 'identity')
  const user = resolve(cloud.users, given, 'user')
  if (user?.password !== given.password) unauthorized()
  return { userId: user.id, methods: ['password'] }
}

function byToken({ cloud, now }: Visit, { identity }: Auth): Proof {
  const { id } = identity.token ?? expecting('token', 'identity')
  const { token } = validToken(cloud, id, now) ?? fail(404, 'Could not recognize Fernet token')
  if (token.credentialId !== undefined) {
    fail(
      403,
      'You are not authorized to perform the requested action: Using a delegated token to create another token is not allowed..',
    )
  }
  const methods = [...new Set([...token.methods, 'token'])]
  return { userId: token.userId, methods, expiresAt: token.expiresAt, auditIds: token.auditIds.slice(-1) }
}

function byApplicationCredential({ cloud, now }: Visit, { identity, scope }: Auth): Proof {
  const given = identity.application_credential ?? expecting('application_credential', 'identity')
  const owner = given.user && resolve(cloud.users, given.user, 'user')
  const credential =
    given.id === undefined
      ? cloud.applicationCredentials.find((row) => row.userId === owner?.id && row.name === given.name)
      : (cloud.applicationCredentials.get(given.id) ??
        fail(404, `Could not find Application Credential: ${given.id}.`))
  if (scope !== undefined) {
    fail(
      401,
      'Error authenticating with application credential: Application credentials cannot request a scope.',
    )
  }
  if (credential?.secret !== given.secret || (credential.expiresAt ?? Infinity) <= now) unauthorized()
  return {
    userId: credential.userId,
    projectId: credential.projectId,
    credentialId: credential.id,
    methods: ['application_credential'],
    expiresAt: Math.min(credential.expiresAt ?? Infinity, now + cloud.tokenLifetimeSeconds * 1000),
  }
}

const METHODS = new Map([
  ['password', byPassword],
  ['token', byToken],
  ['application_credential', byApplicationCredential],
])

function chooseProject({ cloud }: Visit, userId: string, scope: Auth['scope']): string | null {
  if (scope === 'unscoped') return null
  if (scope)
    return ((scope.project && resolve(cloud.projects, scope.project, 'project')) ?? unauthorized()).id
  const preferred = cloud.users.get(userId)?.defaultProjectId ?? null
  return rolesOn(cloud, userId, preferred).length > 0 ? preferred : null
}

export function signIn(visit: Visit): Token {
  const { cloud, now } = visit
  const { auth } = visit.body(request)
  const [proof] = auth.identity.methods.map((name) => {
    const method = METHODS.get(name) ?? unauthorized()
    return method(visit, auth)
  })
  if (!proof || !cloud.users.get(proof.userId)?.enabled) unauthorized()

  const token: Token = {
    ...proof,
    id: `gAAAAA${randomBytes(48).toString('base64url')}`,
    projectId: proof.projectId ?? chooseProject(visit, proof.userId, auth.scope),
    auditIds: [randomBytes(16).toString('base64url'), ...(proof.auditIds ?? [])],
    issuedAt: now,
    expiresAt: proof.expiresAt ?? now + cloud.tokenLifetimeSeconds * 1000,
  }
  if (token.projectId !== null && tokenRoles(cloud, token).length === 0) unauthorized()
  cloud.tokens.deleteWhere((old) => old.expiresAt <= now)
  return cloud.tokens.put(token)
}
