/** Each role implies those after it. */
export const ROLES = ['admin', 'manager', 'member', 'reader'] as const
export type RoleName = (typeof ROLES)[number]

export const DOMAIN = { id: 'default', name: 'Default' }

export interface Project {
  id: string
  name: string
  description: string
  enabled: boolean
}

export interface User {
  id: string
  name: string
  password: string | null
  enabled: boolean
  defaultProjectId?: string
}

export interface Grant {
  id: string
  projectId: string
  userId: string
  role: RoleName
}

export interface Token {
  id: string
  userId: string
  projectId: string | null
  methods: string[]
  /** Its own, then that of the first token in its chain. */
  auditIds: string[]
  issuedAt: number
  expiresAt: number
  credentialId?: string
}

export interface ApplicationCredential {
  id: string
  name: string
  description: string | null
  secret: string
  userId: string
  projectId: string
  roles: RoleName[]
  unrestricted: boolean
  expiresAt: number | null
}
