import type { PlanStore, StoredPlan } from '@sextant/engine'

import type { Cipher } from './cipher.ts'
import type { Database } from './tables.ts'

/** An expired plan is kept for a while, so that applying it late says why it fails. */
const KEEP_MS = 24 * 3_600_000

export class PlanTable implements PlanStore {
  readonly #db: Database
  readonly #cipher: Cipher

  constructor(db: Database, cipher: Cipher) {
    this.#db = db
    this.#cipher = cipher
  }

  async insert(plan: StoredPlan): Promise<void> {
    await this.#db
      .deleteFrom('plans')
      .where('expires_at', '<', Date.now() - KEEP_MS)
      .execute()
    await this.#db
      .insertInto('plans')
      .values({ id: plan.id, expires_at: Date.parse(plan.expiresAt), data: this.#cipher.seal(plan) })
      .execute()
  }

  async get(id: string): Promise<StoredPlan | undefined> {
    const row = await this.#db.selectFrom('plans').select('data').where('id', '=', id).executeTakeFirst()
    return row && this.#cipher.open(row.data)
  }
}
