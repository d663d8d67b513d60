import { validToken } from '../identity/access.ts'
import type { RoleName, Token } from '../identity/model.ts'
import { fail, unauthorized } from './errors.ts'
import type { Reply, Route, Visit } from './service.ts'

/** A request with a valid token. */
export interface Call extends Visit {
  token: Token
  userId: string
  /** Empty for an unscoped token, which has no roles either. */
  projectId: string
  roles: RoleName[]
  isAdmin: boolean
}

/** The role that a call needs, and the name of the policy rule that its refusal quotes. */
export interface Policy {
  role: RoleName
  rule: string
}

export const reader = (rule: string): Policy => ({ role: 'reader', rule })
export const member = (rule: string): Policy => ({ role: 'member', rule })
export const admin = (rule: string): Policy => ({ role: 'admin', rule })
export const anyToken = null

export function enforce(call: Call, { role, rule }: Policy): void {
  if (!call.roles.includes(role)) fail(403, call.service.forbidden(rule), 'PolicyNotAuthorized')
}

/** An admin of any project reaches into all of them, as under OpenStack's default policies. */
export const reaches = (call: Call, projectId: string): boolean =>
  call.isAdmin || call.projectId === projectId

export const ok = (body: unknown): Reply => ({ status: 200, body })

type Address = `${Uppercase<Route['method']>} /${string}`

/** A route that needs no token. */
export function openRoute(address: Address, handle: Route['handle']): Route {
  const space = address.indexOf(' ')
  const method = address.slice(0, space).toLowerCase() as Route['method']
  return { method, path: address.slice(space + 1), handle }
}

export function route(
  address: Address,
  policy: Policy | null,
  handle: (call: Call) => Reply | Promise<Reply>,
): Route {
  return openRoute(address, (visit) => {
    const { token, roles } =
      validToken(visit.cloud, visit.header('X-Auth-Token'), visit.now) ?? unauthorized()
    const projectId = token.projectId ?? ''
    const call = { ...visit, token, roles, userId: token.userId, projectId, isAdmin: roles.includes('admin') }
    if (policy) enforce(call, policy)
    return handle(call)
  })
}

/** Hides routes from the microversions before `version`. */
export function since(version: number, ...routes: Route[]): Route[] {
  return routes.map((inner) => ({
    ...inner,
    handle(visit) {
      if (visit.version >= version) return inner.handle(visit)
      const status = visit.service.microversions?.tooOldStatus ?? 404
      fail(status, 'The requested API is not supported for this version.')
    },
  }))
}

/** Puts routes under a common path. */
export const under = (prefix: string, routes: Route[]): Route[] =>
  routes.map((inner) => ({ ...inner, path: prefix + inner.path }))
