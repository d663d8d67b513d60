/** Compares what is tracked with what the cloud has. */
import { hasCode, OpenStackError } from '@sextant/openstack'
import {
  diff,
  type Drift,
  type DriftQuery,
  type FieldChange,
  type Kind,
  type Known,
  maskValue,
} from '@sextant/resources'

import { mapInBatches } from '../batches.ts'
import { isHiddenFrom, MAINTENANCE } from '../concealment.ts'
import type { Context } from '../context.ts'
import type { Driver, Live } from '../driver.ts'
import { surveying } from '../drivers/instance/survey.ts'
import { driverOf } from '../drivers/registry.ts'
import { invalid } from '../problem.ts'
import { remember } from '../remember.ts'
import type { ResourceRecord, Store } from '../store.ts'
import { knownOf, pick, readWhole } from '../tracking.ts'
import { readRecords } from './records.ts'

export type Drifted = Drift['items'][number]

const unreadOf = (live: Live) => live.gaps?.flatMap((gap) => gap.fields) ?? []

/** From the tracked value to the live one, with secrets in the clear. */
export function driftedFields(kind: Kind, live: Live, known: Known): FieldChange[] {
  const comparable = pick(known.tracked ?? {}, (name) => !unreadOf(live).includes(name))
  return diff(kind, known, comparable).map((change) => ({ ...change, from: change.to, to: change.from }))
}

/** One look at the cloud, which reads each resource once and stops asking a service that is down. */
export class DriftCheck {
  readonly #ctx: Context
  readonly #store: Store
  readonly #items = new Map<ResourceRecord, Promise<Drifted | undefined>>()
  readonly #lists = new Map<string, Promise<unknown>>()
  readonly #down = new Map<string, OpenStackError>()

  constructor(ctx: Context, store: Store) {
    this.#ctx = ctx
    this.#store = store
  }

  /** Undefined for a resource that is as it was asked to be. */
  of(record: ResourceRecord): Promise<Drifted | undefined> {
    return remember(this.#items, record, async (): Promise<Drifted | undefined> => {
      const { key, tracked } = record
      const item = { kind: key.kind, id: key.id, name: tracked.name, protected: record.protected, fields: [] }
      const found = await this.#compare(record)
      if (!found) return undefined
      // Halfway through a change, the cloud is ahead of what is tracked.
      const holder = await this.#store.operations.lockHolder([key])
      if (!holder) return { ...item, ...found }
      const reason = isHiddenFrom(this.#ctx, holder) ? MAINTENANCE : `“${holder.work.title}” is not finished.`
      return { ...item, state: 'unknown', reason }
    })
  }

  async #compare({
    key,
    tracked,
  }: ResourceRecord): Promise<(Partial<Drifted> & Pick<Drifted, 'state'>) | void> {
    const driver = driverOf(key.kind)
    const { kind } = driver
    const down = this.#down.get(kind.name)
    if (down) return { state: 'unknown', reason: down.message }
    try {
      const live = await readWhole(driver, this.#ctx, key.id, tracked)
      if (!live) return await this.#confirmMissing(driver)
      const fields = driftedFields(kind, live, knownOf(this.#ctx, live, tracked)).map((change) => {
        const target = kind.inputFields.find(({ name }) => name === change.path)
        const [from, to] = [change.from, change.to].map((value) => target && maskValue(target, value, false))
        return { ...change, from, to }
      })
      if (fields.length > 0) return { name: live.name, state: 'changed', fields }
      const gap = live.gaps?.find((each) => each.fields.some((name) => name in tracked.resolved))
      return gap && { state: 'unknown', reason: gap.reason }
    } catch (error) {
      if (!(error instanceof OpenStackError)) throw error
      if (hasCode(error, 'unreachable', 'timeout', 'noService')) this.#down.set(kind.name, error)
      return { state: 'unknown', reason: error.message }
    }
  }

  /** A proxy whose service is gone may answer 404 to everything, so only a service that can list is believed. */
  async #confirmMissing(driver: Driver): Promise<Pick<Drifted, 'state'>> {
    await remember(this.#lists, driver.kind.name, async () => {
      for await (const page of driver.list(this.#ctx)) return page
      return undefined
    })
    return { state: 'missing' }
  }
}

/** The tracked resources that are no longer as they were asked to be. */
export async function readDrift(ctx: Context, store: Store, { kind, id }: DriftQuery): Promise<Drift> {
  if (id && !kind) throw invalid({ path: 'kind', message: 'An id needs its kind.' })
  if (kind) driverOf(kind)
  const records = (await readRecords(ctx, store.records)).filter(
    ({ key }) => key.kind === (kind ?? key.kind) && key.id === (id ?? key.id),
  )
  const keys = records.map(({ key }) => key)
  const check = new DriftCheck(surveying(ctx, keys), store)
  const items = await mapInBatches(records, (record) => check.of(record))
  return { items: items.filter((item) => item !== undefined), checked: records.length }
}
