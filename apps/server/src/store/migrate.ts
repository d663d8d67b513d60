import { type Migration, Migrator } from 'kysely'

import { StartError } from '../options.ts'
import * as initial from './migrations/001-initial.ts'
import type { Database } from './tables.ts'

/** A released migration is never edited: databases in the field have run it as it was. */
const MIGRATIONS: Record<string, Migration> = { '001-initial': initial }

export async function migrate(db: Database, schema?: string): Promise<void> {
  const provider = { getMigrations: () => Promise.resolve(MIGRATIONS) }
  const { error } = await new Migrator({ db, provider, migrationTableSchema: schema }).migrateToLatest()
  if (error instanceof Error && /previously executed migration .* is missing/.test(error.message)) {
    throw new StartError('The database was written by a newer release of Sextant. Upgrade this one.')
  }
  if (error) throw error
}
