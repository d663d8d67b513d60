import type { Connection, ServiceClient } from '@sextant/openstack'
import type { Kind } from '@sextant/resources'

import { ProblemError } from './problem.ts'
import type { ResourceKey, Scope } from './store.ts'

/** One user at work in one project and region. Every call to the cloud carries that user's token. */
export interface Context {
  scope: Scope
  connection: Connection
  /** How long to wait for a detail that a page can do without. A plan or a drift check waits in full. */
  patienceMs?: number
}

export function forDisplay(ctx: Context): Context {
  return { ...ctx, patienceMs: 8000 }
}

export const nova = (ctx: Context): ServiceClient => ctx.connection.service('compute')
export const neutron = (ctx: Context): ServiceClient => ctx.connection.service('network')
export const glance = (ctx: Context): ServiceClient => ctx.connection.service('image')
export const cinder = (ctx: Context): ServiceClient => ctx.connection.service('volume')
export const heat = (ctx: Context): ServiceClient => ctx.connection.service('orchestration')
export const magnum = (ctx: Context): ServiceClient => ctx.connection.service('containerInfra')

export function userOf(ctx: Context): { id: string; name: string } {
  const { id, name } = ctx.connection.token.user
  return { id, name }
}

function hasRole(ctx: Context, ...names: string[]): boolean {
  return ctx.connection.token.roles.some((role) => names.includes(role.toLowerCase()))
}

export function isAdmin(ctx: Context): boolean {
  return hasRole(ctx, 'admin')
}

export function requireAdmin(ctx: Context): void {
  if (!isAdmin(ctx)) throw new ProblemError('forbidden', 'This needs the admin role.')
}

/** Why this user may not write here, or null. */
export function readOnlyReason(ctx: Context): string | null {
  return hasRole(ctx, 'admin', 'member', '_member_') ? null : 'This needs the member role in this project.'
}

/** Guards the writes that never reach OpenStack, which therefore cannot refuse them. */
export function requireWriter(ctx: Context, kind?: Kind): void {
  if (kind?.adminOnly) requireAdmin(ctx)
  const reason = readOnlyReason(ctx)
  if (reason) throw new ProblemError('forbidden', reason)
}

export function ownerOf(ctx: Context, kind: Kind): string {
  if (kind.owner === 'cloud') return 'cloud'
  return kind.owner === 'user' ? `user:${userOf(ctx).id}` : `project:${ctx.scope.projectId}`
}

export function keyOf(ctx: Context, kind: Kind, id: string, owner = ownerOf(ctx, kind)): ResourceKey {
  return { cloud: ctx.scope.cloud, region: ctx.scope.region, owner, kind: kind.name, id }
}

export function sameScope(a: Scope, b: Scope): boolean {
  return a.cloud === b.cloud && a.projectId === b.projectId && a.region === b.region
}
