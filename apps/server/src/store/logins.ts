import type { Cipher } from './cipher.ts'
import type { Database } from './tables.ts'

/** One person's sign-in to one cloud. */
export interface Login {
  id: string
  cloud: string
  /** Keystone's token, from which one for each project is made. */
  token: string
  user: { id: string; name: string; domain: string }
  regions: string[]
  expiresAt: string
}

/** `session` is always a hash of the cookie, so the database holds nothing that signs anyone in. */
export class LoginTable {
  readonly #db: Database
  readonly #cipher: Cipher

  constructor(db: Database, cipher: Cipher) {
    this.#db = db
    this.#cipher = cipher
  }

  async get(session: string, cloud: string): Promise<Login | undefined> {
    const row = await this.#db
      .selectFrom('logins')
      .select('data')
      .where((where) => where.and({ session, cloud }))
      .where('expires_at', '>', Date.now())
      .executeTakeFirst()
    return row && this.#cipher.open(row.data)
  }

  async exists(id: string): Promise<boolean> {
    return (
      (await this.#db.selectFrom('logins').select('id').where('id', '=', id).executeTakeFirst()) !== undefined
    )
  }

  /** Starts a session with this login. The logins to other clouds move over from the one that it replaces. */
  async add(session: string, login: Login, replaces?: string): Promise<void> {
    const { id, cloud } = login
    await this.#db.transaction().execute(async (db) => {
      await db.deleteFrom('logins').where('expires_at', '<', Date.now()).execute()
      if (replaces) {
        await db
          .deleteFrom('logins')
          .where((where) => where.and({ session: replaces, cloud }))
          .execute()
        await db.updateTable('logins').set({ session }).where('session', '=', replaces).execute()
      }
      await db
        .insertInto('logins')
        .values({
          id,
          session,
          cloud,
          expires_at: Date.parse(login.expiresAt),
          data: this.#cipher.seal(login),
        })
        .execute()
    })
  }

  async remove(id: string): Promise<void> {
    await this.#db.deleteFrom('logins').where('id', '=', id).execute()
  }
}
