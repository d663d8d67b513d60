import type {
  Claim,
  OperationFilter,
  OperationStore,
  Progress,
  ResourceKey,
  StoredOperation,
  Writes,
} from '@sextant/engine'
import { isFinished } from '@sextant/resources'

import type { Cipher } from './cipher.ts'
import { RecordTable } from './records.ts'
import { type Database, encodeKey, type Tables } from './tables.ts'

/** Thrown inside a transaction to roll it back. */
class Refused extends Error {}

async function countTouches(db: Database, resources: ResourceKey[]): Promise<number> {
  if (resources.length === 0) return 0
  const query = db.selectFrom('history').select(({ fn }) => fn.countAll().as('count'))
  return Number(
    (await query.where('resource', 'in', resources.map(encodeKey)).executeTakeFirstOrThrow()).count,
  )
}

/** Gives the number of rows that were not there yet. */
async function link(
  db: Database,
  table: 'history' | 'locks',
  id: string,
  resources: ResourceKey[],
): Promise<number> {
  if (resources.length === 0) return 0
  // In one order, so that two transactions cannot each hold a lock that the other waits for.
  const rows = resources
    .map(encodeKey)
    .toSorted()
    .map((resource) => ({ resource, operation_id: id }))
  const result = await db
    .insertInto(table)
    .values(rows)
    .onConflict((on) => on.doNothing())
    .executeTakeFirstOrThrow()
  return Number(result.numInsertedOrUpdatedRows)
}

const reservedFor = (holder: string) => `for:${holder}`

export class OperationTable implements OperationStore {
  readonly #db: Database
  readonly #cipher: Cipher

  constructor(db: Database, cipher: Cipher) {
    this.#db = db
    this.#cipher = cipher
  }

  async insert(
    ...[{ progress, ...fixed }, { token, resources, touches, reserved }]: Parameters<OperationStore['insert']>
  ): Promise<boolean> {
    const { id, scope } = fixed
    const row: Tables['operations'] = {
      id,
      cloud: scope.cloud,
      project_id: scope.projectId,
      region: scope.region,
      author_id: fixed.author.id,
      plan_id: fixed.planId ?? null,
      kinds: `,${[...new Set(fixed.work.changes.map((change) => change.kind))].join(',')},`,
      status: progress.status,
      cancelled: 0,
      choice: null,
      lease_holder: reserved ? reservedFor(reserved.holder) : null,
      lease_until: reserved?.until ?? 0,
      token: token ? this.#cipher.seal(token) : null,
      data: this.#cipher.seal(fixed),
      progress: this.#cipher.seal(progress),
    }
    try {
      await this.#db.transaction().execute(async (db) => {
        const inserted = await db
          .insertInto('operations')
          .values(row)
          .onConflict((on) => on.doNothing())
          .executeTakeFirstOrThrow()
        if (!inserted.numInsertedOrUpdatedRows) throw new Refused()
        if (!isFinished(progress.status) && (await link(db, 'locks', id, resources)) < resources.length)
          throw new Refused()
        if (touches !== undefined && touches !== (await countTouches(db, resources))) throw new Refused()
        await link(db, 'history', id, resources)
      })
      return true
    } catch (error) {
      if (error instanceof Refused) return false
      throw error
    }
  }

  countTouches(resources: ResourceKey[]): Promise<number> {
    return countTouches(this.#db, resources)
  }

  async get(id: string): Promise<StoredOperation | undefined> {
    return (await this.#all(this.#select().where('id', '=', id)))[0]
  }

  async ofPlan(planId: string): Promise<StoredOperation | undefined> {
    return (await this.#all(this.#select().where('plan_id', '=', planId)))[0]
  }

  async lockHolder(resources: ResourceKey[]): Promise<StoredOperation | undefined> {
    if (resources.length === 0) return undefined
    const holders = this.#db
      .selectFrom('locks')
      .select('operation_id')
      .where('resource', 'in', resources.map(encodeKey))
    return (await this.#all(this.#select().where('id', 'in', holders).limit(1)))[0]
  }

  list({ scope, userId, kind, resource, limit, before }: OperationFilter): Promise<StoredOperation[]> {
    let query = this.#select().where((where) => where.and({ cloud: scope.cloud, region: scope.region }))
    if (resource) {
      query = query.where(
        'id',
        'in',
        this.#db.selectFrom('history').select('operation_id').where('resource', '=', encodeKey(resource)),
      )
      // All that was done to a project's own resource is its history, even by an administrator elsewhere.
      if (resource.owner !== `project:${scope.projectId}`)
        query = query.where((where) => where.or({ project_id: scope.projectId, author_id: userId }))
    } else {
      query = query.where('project_id', '=', scope.projectId)
      if (kind) query = query.where('kinds', 'like', `%,${kind},%`)
    }
    if (before) query = query.where('id', '<', before)
    return this.#all(query.orderBy('id', 'desc').limit(limit))
  }

  pausedBy(cloud: string, userId: string): Promise<StoredOperation[]> {
    return this.#all(
      this.#select().where((where) => where.and({ status: 'paused', cloud, author_id: userId })),
    )
  }

  async resume(id: string, token: string, choice?: string): Promise<boolean> {
    const result = await this.#db
      .updateTable('operations')
      .set({ status: 'queued', token: this.#cipher.seal(token), choice: choice ?? null })
      .where((where) => where.and({ id, status: 'paused' }))
      .executeTakeFirstOrThrow()
    return result.numUpdatedRows > 0n
  }

  async cancel(id: string): Promise<void> {
    await this.#db.updateTable('operations').set({ cancelled: 1 }).where('id', '=', id).execute()
  }

  async claim(
    holder: string,
    clouds: string[],
    until: number,
    except: string[],
    only?: string,
  ): Promise<Claim[]> {
    const rows = await this.#db
      .updateTable('operations')
      .set({ lease_holder: holder, lease_until: until })
      .where('status', 'in', ['queued', 'running', 'paused'])
      .where((where) => where('status', '!=', 'paused').or('cancelled', '=', 1))
      .where((where) => where('lease_until', '<', Date.now()).or('lease_holder', '=', reservedFor(holder)))
      .where('cloud', 'in', clouds)
      .$if(except.length > 0, (query) => query.where('id', 'not in', except))
      .$if(only !== undefined, (query) => query.where('id', '=', only ?? ''))
      .returningAll()
      .execute()
    return rows.map((row) => ({
      operation: this.#toOperation(row),
      token: row.token ? this.#cipher.open<string>(row.token) : '',
      choice: row.choice ?? undefined,
      cancelled: row.cancelled === 1,
    }))
  }

  async renew(id: string, holder: string, until: number): Promise<{ cancelled: boolean } | undefined> {
    const row = await this.#db
      .updateTable('operations')
      .set({ lease_until: until })
      .where((where) => where.and({ id, lease_holder: holder }))
      .returning('cancelled')
      .executeTakeFirst()
    return row && { cancelled: row.cancelled === 1 }
  }

  save(
    id: string,
    holder: string,
    progress: Progress,
    { track, untrack, made, spent }: Writes = {},
  ): Promise<boolean> {
    const { status } = progress
    const release = status === 'running' ? {} : { lease_holder: null, lease_until: 0, token: null }
    const update = {
      status,
      progress: this.#cipher.seal(progress),
      data: spent && this.#cipher.seal(spent),
      ...release,
    }
    return this.#db.transaction().execute(async (db) => {
      const result = await db
        .updateTable('operations')
        .set(update)
        .where((where) => where.and({ id, lease_holder: holder }))
        .executeTakeFirstOrThrow()
      if (result.numUpdatedRows === 0n) return false
      const records = new RecordTable(db, this.#cipher)
      for (const key of untrack ?? []) await records.remove(key)
      for (const each of [track ?? []].flat()) {
        await records.put(each.key, each.tracked)
        if (each.protected !== undefined) await records.setProtected(each.key, each.protected, each.tracked)
      }
      if (made) for (const table of ['history', 'locks'] as const) await link(db, table, id, [made])
      if (isFinished(status)) await db.deleteFrom('locks').where('operation_id', '=', id).execute()
      return true
    })
  }

  #select() {
    return this.#db.selectFrom('operations').selectAll()
  }

  async #all(query: { execute(): Promise<Tables['operations'][]> }): Promise<StoredOperation[]> {
    return (await query.execute()).map((row) => this.#toOperation(row))
  }

  #toOperation({ data, status, ...row }: Tables['operations']): StoredOperation {
    // Resuming changes the column alone, and leaves the rest to the runner.
    const progress = this.#cipher.open<Progress>(row.progress)
    return {
      ...this.#cipher.open<Omit<StoredOperation, 'progress'>>(data),
      progress: { ...progress, status, pause: status === 'paused' ? progress.pause : null },
    }
  }
}
