import { hasCode } from '@sextant/openstack'
/** Matches a program's resources with those that exist. */
import { type FieldError, type Kind, lineAt, type ProgramResource } from '@sextant/resources'

import type { Context } from '../../context.ts'
import { findLive } from '../../driver.ts'
import { driverOf } from '../../drivers/registry.ts'
import { idOf } from '../../planner/custody.ts'
import type { Intent, Listing, ResourceRecord } from '../../store.ts'

export type Keyed = Intent & { key: string }

export interface Listed {
  record: ResourceRecord
  listing: Listing
}

/** A resource of the program, with what it stands for: one that exists, one that is gone, or none yet. */
export interface Match {
  resource: ProgramResource
  kind: Kind
  id?: string
  listed?: Listed
  /** The id that its `import` stands for. */
  imported?: string
}

export const at = (resource: ProgramResource, path: string, message: string): FieldError => ({
  path: ['resources', resource.key, path].filter(Boolean).join('.'),
  message,
  line: lineAt(resource, path),
})

/** A text that cannot be an id at all. */
function unlessAbsent(error: unknown): undefined {
  if (!hasCode(error, 'notFound')) throw error
}

export async function match(ctx: Context, resource: ProgramResource, all: Listed[]): Promise<Match> {
  const driver = driverOf(resource.kind)
  const own = all.filter(({ record }) => record.key.kind === resource.kind)
  const remembered = own.find(({ listing }) => listing.name === resource.name)
  // An import id outlives its resource when a later version of the program replaces that.
  const imported = resource.importId && (await idOf(ctx, driver, resource.importId))
  for (const id of new Set([imported, remembered?.record.key.id])) {
    if (id && (await findLive(driver, ctx, id).catch(unlessAbsent)))
      return {
        resource,
        kind: driver.kind,
        id,
        imported,
        listed: own.find(({ record }) => record.key.id === id),
      }
  }
  return { resource, kind: driver.kind, listed: remembered }
}

export function lacks({ resource, kind, id, listed }: Match): FieldError[] {
  if (id || listed) return []
  if (resource.importId)
    return [at(resource, 'options.import', `There is no ${kind.label} ${resource.importId} here to import.`)]
  return resource.unset.map(({ config, line }) => ({
    path: `config.${config}`,
    message: `Give ${config} a value: ${resource.key} is new, so there is none to keep.`,
    line,
  }))
}
