/** Each driver is loaded only when it is the one in use. */
import { appendFile } from 'node:fs/promises'

import { type Dialect, PostgresDialect, SqliteAdapter, type SqliteDatabase, SqliteDialect } from 'kysely'
import type { Logger } from 'pino'

/** SQLite can roll a schema change back, though Kysely assumes not. Half a migration would never start again. */
class TransactionalAdapter extends SqliteAdapter {
  override get supportsTransactionalDdl(): boolean {
    return true
  }
}

export async function sqlite(file: string): Promise<Dialect> {
  const { default: Libsql } = await import('libsql')
  // SQLite gives its journal files the mode of the main one.
  await appendFile(file, '', { mode: 0o600 })
  const database = new Libsql(file)
  // Full syncing, because a step's intent must be on the disk before its call is made.
  database.exec('PRAGMA busy_timeout = 5000; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL')
  const dialect = new SqliteDialect({ database: database as unknown as SqliteDatabase })
  return Object.assign(dialect, { createAdapter: () => new TransactionalAdapter() })
}

export async function postgres(
  connectionString: string,
  schema: string | undefined,
  log: Logger,
): Promise<Dialect> {
  const { Pool } = await import('pg')
  const pool = new Pool({
    connectionString,
    connectionTimeoutMillis: 5000,
    options: schema && `-c search_path=${schema}`,
  })
  pool.on('error', (error) => log.warn({ reason: error.message }, 'an idle database connection broke'))
  return new PostgresDialect({ pool })
}
