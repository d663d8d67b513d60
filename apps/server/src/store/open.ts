import { mkdir } from 'node:fs/promises'
import { join } from 'node:path'
import { setTimeout as delay } from 'node:timers/promises'

import type { Store } from '@sextant/engine'
import { Kysely } from 'kysely'
import type { Logger } from 'pino'

import { explain, type Options, StartError } from '../options.ts'
import { Cipher, readKeyFile } from './cipher.ts'
import { CloudNames } from './clouds.ts'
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
  clouds: CloudNames
  logins: LoginTable
  ping(): Promise<unknown>
  close(): Promise<void>
}

const MIN_KEY_LENGTH = 32
const OPEN_PATIENCE_MS = 15_000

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

async function openOnce(options: StoreOptions): Promise<SqlStore> {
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
    clouds: new CloudNames(db),
    logins: new LoginTable(db, cipher),
    records: new RecordTable(db, cipher),
    plans: new PlanTable(db, cipher),
    operations: new OperationTable(db, cipher),
    ping: () => db.selectFrom('settings').select('name').execute(),
    close: () => db.destroy(),
  }
}

/** SQLite does not wait for its turn where two processes set up the same new file: it refuses one at once. */
export async function openStore(options: StoreOptions): Promise<SqlStore> {
  const until = Date.now() + OPEN_PATIENCE_MS
  for (;;) {
    try {
      return await openOnce(options)
    } catch (error) {
      if (!(error as NodeJS.ErrnoException).code?.startsWith('SQLITE_BUSY') || Date.now() > until) throw error
    }
    await delay(20 + Math.random() * 100)
  }
}

/** What happens in the demo never shares a store with what happens on a real cloud. */
export function folderOf({ data }: Options, simulated: boolean): string {
  return simulated ? join(data, 'demo') : data
}

export async function openStoreFor(options: Options, simulated: boolean, log: Logger): Promise<SqlStore> {
  const { database, secretKey } = options
  const folder = folderOf(options, simulated)
  await mkdir(folder, { recursive: true, mode: 0o700 }).catch(explain('The data folder cannot be made'))
  const schema = simulated ? 'sextant_demo' : undefined
  return openStore({ folder, database, schema, secretKey, log }).catch(
    explain('The database cannot be opened'),
  )
}
