/**
 * The tables as the latest migration leaves them. Flags are 0 or 1, because binding a boolean aborts
 * libsql. Times are milliseconds and are only ever compared in SQL, because pg returns bigint as text.
 */
import type { ResourceKey } from '@sextant/engine'
import type { OperationStatus } from '@sextant/resources'
import type { Kysely } from 'kysely'

type Flag = 0 | 1
/** Encrypted JSON. */
type Sealed = string

export interface Tables {
  settings: { name: string; value: string }
  logins: { id: string; session: string; cloud: string; expires_at: number; data: Sealed }
  records: {
    resource: string
    cloud: string
    region: string
    owner: string
    protected: Flag
    tracked: Sealed
  }
  plans: { id: string; expires_at: number; data: Sealed }
  operations: {
    id: string
    cloud: string
    project_id: string
    region: string
    author_id: string
    plan_id: string | null
    /** The kinds that it changes, with a comma on both sides of each. */
    kinds: string
    status: OperationStatus
    cancelled: Flag
    choice: string | null
    lease_holder: string | null
    lease_until: number
    token: Sealed | null
    data: Sealed
    progress: Sealed
  }
  history: { resource: string; operation_id: string }
  locks: { resource: string; operation_id: string }
}

export type Database = Kysely<Tables>

/** A resource's key as one column. */
export function encodeKey({ cloud, region, owner, kind, id }: ResourceKey): string {
  return JSON.stringify([cloud, region, owner, kind, id])
}

export function decodeKey(resource: string): ResourceKey {
  const [cloud, region, owner, kind, id] = JSON.parse(resource) as [string, string, string, string, string]
  return { cloud, region, owner, kind, id }
}
