import { fail } from '../frame/errors.ts'
import { hexId, stableId } from '../frame/ids.ts'
import { admin, anyToken, enforce, ok, openRoute, reader, route, type Call } from '../frame/route.ts'
import type { Visit } from '../frame/service.ts'
import { zoneless } from '../frame/time.ts'
import { roleRef, tokenRoles, validToken } from './access.ts'
import { DOMAIN, type Token } from './model.ts'
import { signIn } from './sign-in.ts'
import { listBody } from './views.ts'

const REGION = 'RegionOne'

function catalog({ cloud }: Visit, projectId: string) {
  return cloud.catalog.map((service) => ({
    id: hexId(stableId('service', service.type)),
    type: service.type,
    name: service.name,
    endpoints: ['public', 'internal', 'admin'].map((audience) => ({
      id: hexId(stableId('endpoint', service.type, audience)),
      interface: audience,
      region_id: REGION,
      region: REGION,
      url: cloud.origin + service.prefix + service.endpoint(projectId),
    })),
  }))
}

function tokenReply(visit: Visit, status: number, token: Token) {
  const { cloud } = visit
  const project = cloud.projects.get(token.projectId)
  const credential = cloud.applicationCredentials.get(token.credentialId)
  const view = {
    methods: token.methods,
    user: {
      domain: DOMAIN,
      id: token.userId,
      name: cloud.users.get(token.userId)?.name,
      password_expires_at: null,
    },
    audit_ids: token.auditIds,
    expires_at: `${zoneless(token.expiresAt)}Z`,
    issued_at: `${zoneless(token.issuedAt)}Z`,
    ...(project && {
      project: { domain: DOMAIN, id: project.id, name: project.name },
      is_domain: false,
      roles: tokenRoles(cloud, token).map(roleRef),
      catalog: visit.query.has('nocatalog') ? undefined : catalog(visit, project.id),
    }),
    ...(credential && {
      application_credential: {
        id: credential.id,
        name: credential.name,
        restricted: !credential.unrestricted,
      },
    }),
  }
  return { status, headers: { 'X-Subject-Token': token.id }, body: { token: view } }
}

function subject(call: Call, rule: string): Token {
  const { token } =
    validToken(call.cloud, call.header('X-Subject-Token'), call.now) ??
    fail(404, 'Could not recognize Fernet token')
  if (token.userId !== call.userId) enforce(call, admin(rule))
  return token
}

export const tokenRoutes = [
  openRoute('POST /auth/tokens', (visit) => tokenReply(visit, 201, signIn(visit))),
  route('GET /auth/tokens', anyToken, (call) => tokenReply(call, 200, subject(call, 'validate_token'))),
  route('DELETE /auth/tokens', anyToken, (call) => {
    call.cloud.tokens.delete(subject(call, 'revoke_token').id)
    return { status: 204 }
  }),
  route('GET /auth/catalog', reader('get_auth_catalog'), (call) =>
    ok(listBody(call, 'catalog', catalog(call, call.projectId))),
  ),
]
