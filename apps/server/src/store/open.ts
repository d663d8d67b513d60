import { join } from 'node:path'

import type { Store } from '@sextant/engine'
import { Kysely } from 'kysely'
import type { Logger } from 'pino'

import { StartError } from '../options.ts'
import { Cipher, readKeyFile } from './cipher.ts'
import { postgres, sqlite } from './dialects.ts'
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
  const { folder, database, schema, secretKey, log } = options
  if (secretKey ? secretKey.length < MIN_KEY_LENGTH : database) {
    throw new StartError(
      `Set SEXTANT_SECRET_KEY to at least ${MIN_KEY_LENGTH} random characters: it encrypts what the database holds.`,
    )
  }
  const keyFile = join(folder, 'secret.key')
  const cipher = new Cipher(secretKey ?? (await readKeyFile(keyFile)))
  const db = new Kysely<Tables>({
    dialect: await (database ? postgres(database, schema, log) : sqlite(join(folder, 'sextant.db'))),
  })
  try {
    await migrate(db, database && schema)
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
