import type { Tables } from '../cloud.ts'
import { hexId, stableId } from '../frame/ids.ts'
import { ROLES, type Grant, type RoleName, type Token } from './model.ts'

export const roleRef = (name: RoleName) => ({ id: hexId(stableId('role', name)), name })

export function grant(projectId: string, userId: string, role: RoleName): Grant {
  return { id: `${projectId}/${userId}/${role}`, projectId, userId, role }
}

export const withImplied = (held: RoleName[]): RoleName[] =>
  ROLES.filter((_, rank) => held.some((role) => ROLES.indexOf(role) <= rank))

export function rolesOn(tables: Tables, userId: string, projectId: string | null | undefined): RoleName[] {
  if (!projectId || !tables.projects.get(projectId)?.enabled) return []
  return withImplied(ROLES.filter((role) => tables.grants.get(grant(projectId, userId, role).id)))
}

/** Roles are looked up at each use, so taking one away takes effect at once. */
export function validToken(tables: Tables, id: string | undefined, now: number) {
  const token = tables.tokens.get(id)
  if (!token || token.expiresAt <= now || !tables.users.get(token.userId)?.enabled) return undefined
  const roles = tokenRoles(tables, token)
  return token.projectId !== null && roles.length === 0 ? undefined : { token, roles }
}

export function tokenRoles(tables: Tables, token: Token): RoleName[] {
  const held = rolesOn(tables, token.userId, token.projectId)
  if (token.credentialId === undefined) return held
  const delegated = tables.applicationCredentials.get(token.credentialId)?.roles ?? []
  return held.filter((role) => delegated.includes(role))
}
