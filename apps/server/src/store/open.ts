import { appendFile } from 'node:fs/promises'
import { join } from 'node:path'

import type { Store } from '@sextant/engine'
import { type Dialect, Kysely, PostgresDialect, type SqliteDatabase, SqliteDialect } from 'kysely'
import type { Logger } from 'pino'

import { StartError } from '../options.ts'
import { Cipher, readKeyFile } from './cipher.ts'
import { LoginTable } from './logins.ts'
import { migrate } from './migrate.ts'
import { OperationTable } from './operations.ts'
import { PlanTable } from './plans.ts'
import { RecordTable } from './records.ts'
import type { Database, Tables } from './tables.ts'

export interface StoreOptions {
  /** Holds the SQLite file and the key file. */
  folder: string
  /** A PostgreSQL URL, to use in place of SQLite. */
  database?: string
  /** The PostgreSQL schema, when it is not the connection's own. */
  schema?: string
  secretKey?: string
  log: Logger
}

export interface SqlStore extends Store {
  logins: LoginTable
  ping(): Promise<unknown>
  close(): Promise<void>
}

const MIN_KEY_LENGTH = 32

async function sqlite(file: string): Promise<Dialect> {
  const { default: Libsql } = await import('libsql')
  // SQLite gives its journal files the mode of the main one.
  await appendFile(file, '', { mode: 0o600 })
  const database = new Libsql(file)
  // Full syncing, because a step's intent must be on the disk before its call is made.
  database.exec('PRAGMA busy_timeout = 5000; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL')
  return new SqliteDialect({ database: database as unknown as SqliteDatabase })
}

async function postgres(connectionString: string, { schema, log }: StoreOptions): Promise<Dialect> {
  const { Pool } = await import('pg')
  const pool = new Pool({
    connectionString,
    connectionTimeoutMillis: 5000,
    options: schema && `-c search_path=${schema}`,
  })
  pool.on('error', (error) => log.warn({ reason: error.message }, 'an idle database connection broke'))
  return new PostgresDialect({ pool })
}

/** With another key nothing could be read, and whatever was written next would be lost to the right one. */
async function checkKey(db: Database, cipher: Cipher, source: string): Promise<void> {
  await db
    .insertInto('settings')
    .values({ name: 'key-check', value: cipher.seal(true) })
    .onConflict((on) => on.doNothing())
    .execute()
  const { value } = await db
    .selectFrom('settings')
    .select('value')
    .where('name', '=', 'key-check')
    .executeTakeFirstOrThrow()
  try {
    cipher.open(value)
  } catch {
    throw new StartError(
      `The database was encrypted with another key than the one in ${source}. Restore that key.`,
    )
  }
}

export async function openStore(options: StoreOptions): Promise<SqlStore> {
  const { folder, database, secretKey } = options
  if (secretKey ? secretKey.length < MIN_KEY_LENGTH : database) {
    throw new StartError(
      `Set SEXTANT_SECRET_KEY to at least ${MIN_KEY_LENGTH} random characters: it encrypts what the database holds.`,
    )
  }
  const keyFile = join(folder, 'secret.key')
  const cipher = new Cipher(secretKey ?? (await readKeyFile(keyFile)))
  const db = new Kysely<Tables>({
    dialect: await (database ? postgres(database, options) : sqlite(join(folder, 'sextant.db'))),
  })
  try {
    await migrate(db, database && options.schema)
    await checkKey(db, cipher, secretKey ? 'SEXTANT_SECRET_KEY' : keyFile)
  } catch (error) {
    await db.destroy()
    throw error
  }
  return {
    logins: new LoginTable(db, cipher),
    records: new RecordTable(db, cipher),
    plans: new PlanTable(db, cipher),
    operations: new OperationTable(db, cipher),
    ping: () => db.selectFrom('settings').select('name').execute(),
    close: () => db.destroy(),
  }
}
