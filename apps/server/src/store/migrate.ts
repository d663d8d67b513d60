import { type Migration, Migrator, SqliteAdapter } from 'kysely'

import { StartError } from '../options.ts'
import * as initial from './migrations/001-initial.ts'
import type { Database } from './tables.ts'

/** A released migration is never edited: databases in the field have run it as it was. */
const MIGRATIONS: Record<string, Migration> = { '001-initial': initial }

export async function migrate(db: Database, schema?: string): Promise<void> {
  const run = async (connection: Database) => {
    const provider = { getMigrations: () => Promise.resolve(MIGRATIONS) }
    const { error } = await new Migrator({
      db: connection,
      provider,
      migrationTableSchema: schema,
    }).migrateToLatest()
    if (error instanceof Error && /previously executed migration .* is missing/.test(error.message)) {
      throw new StartError('The database was written by a newer release of Sextant. Upgrade this one.')
    }
    if (error) throw error
  }
  // Kysely wraps only PostgreSQL's migrations in a transaction, and half a migration would never start again.
  await (db.getExecutor().adapter instanceof SqliteAdapter ? db.transaction().execute(run) : run(db))
}
