import type { CloudConfig } from '@sextant/openstack'

import type { Database } from './tables.ts'

export type NamedCloud = Pick<CloudConfig, 'name' | 'authUrl' | 'defaultProject'>

export interface Holding {
  cloud: string
  region: string
  owner: string
  count: number
}

const SETTING = 'served-clouds'

/** State is keyed by the name that the server has for a cloud. This is how a command learns that name. */
export class CloudNames {
  readonly #db: Database

  constructor(db: Database) {
    this.#db = db
  }

  async setServed(clouds: NamedCloud[]): Promise<void> {
    const value = JSON.stringify(
      clouds.map(({ name, authUrl, defaultProject }) => ({ name, authUrl, defaultProject })),
    )
    await this.#db
      .insertInto('settings')
      .values({ name: SETTING, value })
      .onConflict((on) => on.column('name').doUpdateSet({ value }))
      .execute()
  }

  /** The clouds of the server that started last. */
  async served(): Promise<NamedCloud[]> {
    const row = await this.#db
      .selectFrom('settings')
      .select('value')
      .where('name', '=', SETTING)
      .executeTakeFirst()
    return row ? (JSON.parse(row.value) as NamedCloud[]) : []
  }

  /** How much these owners have tracked under each name. */
  async holdings(owners: string[]): Promise<Holding[]> {
    const rows = await this.#db
      .selectFrom('records')
      .select(({ fn }) => ['cloud', 'region', 'owner', fn.countAll().as('count')])
      .where('owner', 'in', owners)
      .groupBy(['cloud', 'region', 'owner'])
      .orderBy('cloud')
      .execute()
    return rows.map((row) => ({ ...row, count: Number(row.count) }))
  }
}
