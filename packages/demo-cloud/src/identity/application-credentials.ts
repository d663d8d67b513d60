import { randomBytes } from 'node:crypto'

import { z } from 'zod'

import { fail } from '../frame/errors.ts'
import { hexId } from '../frame/ids.ts'
import { matches } from '../frame/paging.ts'
import { admin, anyToken, enforce, ok, reader, route, type Call } from '../frame/route.ts'
import { parseTime, zoneless } from '../frame/time.ts'
import { roleRef, withImplied } from './access.ts'
import type { ApplicationCredential } from './model.ts'
import { listBody, selfLink } from './views.ts'

const PATH = '/users/:user/application_credentials'

const creation = z.object({
  application_credential: z.object({
    name: z.string().min(1).max(255),
    description: z.string().nullable().default(null),
    secret: z.string().nullish(),
    unrestricted: z.boolean().default(false),
    expires_at: z
      .string()
      .transform(parseTime)
      .pipe(z.number('Expected an ISO 8601 time'))
      .nullable()
      .default(null),
    roles: z.array(z.object({ id: z.string().optional(), name: z.string().optional() })).default([]),
  }),
})

const view = (call: Call, credential: ApplicationCredential) => ({
  id: credential.id,
  name: credential.name,
  description: credential.description,
  user_id: credential.userId,
  project_id: credential.projectId,
  system: null,
  expires_at: zoneless(credential.expiresAt),
  unrestricted: credential.unrestricted,
  roles: credential.roles.map(roleRef),
  links: selfLink(call, `application_credentials/${credential.id}`),
})

function owned(call: Call, rule: string) {
  if (call.param('user') !== call.userId) enforce(call, admin(rule))
  return call.cloud.applicationCredentials.filter((credential) => credential.userId === call.param('user'))
}

function refuseRestricted(call: Call): void {
  if (call.cloud.applicationCredentials.get(call.token.credentialId)?.unrestricted === false) {
    fail(
      403,
      "Using method 'application_credential' is not allowed for managing additional application credentials.",
    )
  }
}

export const applicationCredentialRoutes = [
  route(`GET ${PATH}`, anyToken, (call) => {
    const credentials = owned(call, 'list_application_credentials')
      .filter((credential) => matches(call.query, 'name', credential.name))
      .map((credential) => view(call, credential))
    return ok(listBody(call, 'application_credentials', credentials))
  }),
  route(`POST ${PATH}`, reader('create_application_credential'), (call) => {
    const { userId, projectId } = call
    if (call.param('user') !== userId) fail(403, call.service.forbidden('create_application_credential'))
    refuseRestricted(call)
    const { expires_at, roles, secret, ...given } = call.body(creation).application_credential
    if (expires_at !== null && expires_at <= call.now) fail(400, "The 'expires_at' must not be before now.")
    if (
      call.cloud.applicationCredentials.find((other) => other.userId === userId && other.name === given.name)
    ) {
      fail(
        409,
        `Conflict occurred attempting to store application_credential - Duplicate entry found with name ${given.name}.`,
      )
    }
    const chosen = roles.map(
      ({ id, name }) =>
        call.roles.find((role) => role === name || roleRef(role).id === id) ??
        fail(400, `Invalid application credential: Could not find role assignment with role: ${id ?? name}.`),
    )
    const credential = call.cloud.applicationCredentials.put({
      ...given,
      id: hexId(),
      userId,
      projectId,
      secret: secret || randomBytes(64).toString('base64url'),
      roles: chosen.length > 0 ? withImplied(chosen) : call.roles,
      expiresAt: expires_at,
    })
    return {
      status: 201,
      body: { application_credential: { ...view(call, credential), secret: credential.secret } },
    }
  }),
  route(`DELETE ${PATH}/:id`, anyToken, (call) => {
    refuseRestricted(call)
    const id = call.param('id')
    if (!owned(call, 'delete_application_credential').some((credential) => credential.id === id)) {
      fail(404, `Could not find Application Credential: ${id}.`)
    }
    call.cloud.applicationCredentials.delete(id)
    return { status: 204 }
  }),
]
