import type { RecordStore, ResourceKey, ResourceRecord, Tracked } from '@sextant/engine'

import type { Cipher } from './cipher.ts'
import { type Database, decodeKey, encodeKey, type Tables } from './tables.ts'

export class RecordTable implements RecordStore {
  readonly #db: Database
  readonly #cipher: Cipher

  constructor(db: Database, cipher: Cipher) {
    this.#db = db
    this.#cipher = cipher
  }

  async get(key: ResourceKey): Promise<ResourceRecord | undefined> {
    const row = await this.#db
      .selectFrom('records')
      .selectAll()
      .where('resource', '=', encodeKey(key))
      .executeTakeFirst()
    return row && this.#toRecord(row)
  }

  async list(cloud: string, region: string, owners: string[]): Promise<ResourceRecord[]> {
    const query = this.#db
      .selectFrom('records')
      .selectAll()
      .where((where) => where.and({ cloud, region }))
    return (await query.where('owner', 'in', owners).orderBy('resource').execute()).map((row) =>
      this.#toRecord(row),
    )
  }

  setProtected(key: ResourceKey, value: boolean, blank: Tracked): Promise<void> {
    return this.#upsert(key, blank, value, 'protected')
  }

  /** Leaves the protection as it is. */
  put(key: ResourceKey, tracked: Tracked): Promise<void> {
    return this.#upsert(key, tracked, false, 'tracked')
  }

  async remove(key: ResourceKey): Promise<void> {
    await this.#db.deleteFrom('records').where('resource', '=', encodeKey(key)).execute()
  }

  async #upsert(
    key: ResourceKey,
    tracked: Tracked,
    isProtected: boolean,
    column: 'protected' | 'tracked',
  ): Promise<void> {
    const { cloud, region, owner } = key
    const row = {
      resource: encodeKey(key),
      cloud,
      region,
      owner,
      protected: isProtected ? 1 : 0,
      tracked: this.#cipher.seal(tracked),
    } as const
    await this.#db
      .insertInto('records')
      .values(row)
      .onConflict((on) => on.column('resource').doUpdateSet({ [column]: row[column] }))
      .execute()
  }

  #toRecord(row: Tables['records']): ResourceRecord {
    return {
      key: decodeKey(row.resource),
      tracked: this.#cipher.open(row.tracked),
      protected: row.protected === 1,
    }
  }
}
