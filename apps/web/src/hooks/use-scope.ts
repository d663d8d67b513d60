import type { Kind, ScopeInfo, Session } from '@sextant/resources'
import { createContext, use } from 'react'

import type { Scope } from '../api/queries.ts'
import { SERVICE_NAMES } from '../util/words.ts'

export const ScopeContext = createContext<{ scope: Scope; session: Session; info: ScopeInfo } | null>(null)

export function useScope() {
  const value = use(ScopeContext)
  if (!value) throw new Error('This component belongs inside the shell.')
  return value
}

export function whyMissing(info: ScopeInfo, kind: Kind): string | undefined {
  if (info.services.includes(kind.service)) return undefined
  return `${info.region} does not offer ${SERVICE_NAMES[kind.service]}, the service behind ${kind.plural}.`
}

export function whyNotAdmin(info: ScopeInfo, kind: Pick<Kind, 'adminOnly'>): string | undefined {
  const isAdmin = info.roles.some((role) => role.toLowerCase() === 'admin')
  return kind.adminOnly && !isAdmin ? 'This needs the admin role.' : undefined
}

/** Why this user cannot even look at a kind. */
export function whyHidden(info: ScopeInfo, kind: Kind): string | undefined {
  return kind.group === 'Admin' ? whyNotAdmin(info, kind) : undefined
}

export function whyReadOnly(info: ScopeInfo, kind: Kind): string | undefined {
  // What a user owns is theirs to change, whatever their role in the project.
  const byRole = kind.owner === 'user' ? undefined : (info.readOnly ?? undefined)
  return whyMissing(info, kind) ?? whyNotAdmin(info, kind) ?? byRole
}
