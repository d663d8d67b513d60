import type { Cloud } from '@sextant/openstack'
import type { Drift, DriftQuery } from '@sextant/resources'

import type { Context } from './context.ts'
import { Exports } from './export/exports.ts'
import { Inventory } from './inventory/inventory.ts'
import { followStrain } from './inventory/strain.ts'
import { Operations } from './operations.ts'
import { Plans } from './plans.ts'
import { type Log, ProblemError } from './problem.ts'
import { Resources } from './resources.ts'
import { Runner } from './runner/runner.ts'
import type { Pace } from './runner/step-run.ts'
import { readDrift } from './state/drift.ts'
import { State } from './state/state.ts'
import type { Scope, Store } from './store.ts'

export interface Timing extends Pace {
  leaseMs: number
}

export interface EngineOptions {
  store: Store
  clouds: Map<string, Cloud>
  log: Log
  timing?: Partial<Timing>
  /** The most memory that lists may take. */
  inventoryMb?: number
}

const TIMING: Timing = { leaseMs: 10_000, firstPollMs: 500, settleMs: 3000, queueMs: 120_000 }
const EVICT_MS = 10_000

/** The parts of the engine, wired together. */
export class Engine {
  readonly exports: Exports
  readonly inventory: Inventory
  readonly operations: Operations
  readonly plans: Plans
  readonly resources: Resources
  readonly state: State
  readonly #store: Store
  readonly #runner: Runner
  #evictor?: NodeJS.Timeout
  #stopFollowing?: () => void

  constructor({ store, clouds, log, timing, inventoryMb }: EngineOptions) {
    const { leaseMs, ...pace } = { ...TIMING, ...timing }
    const connect = async (scope: Scope, token: string): Promise<Context> => {
      const cloud = clouds.get(scope.cloud)
      if (!cloud) throw new ProblemError('notFound', `There is no cloud named ${scope.cloud}.`)
      return { scope, connection: cloud.connect(await cloud.validate(token), scope.region) }
    }
    this.#store = store
    this.inventory = new Inventory(log, inventoryMb)
    const announce = this.inventory.announce.bind(this.inventory)
    this.#runner = new Runner({
      store,
      clouds: [...clouds.keys()],
      leaseMs,
      pace,
      log,
      connect,
      onSaved: announce,
    })
    this.operations = new Operations(store.operations, this.#runner, announce)
    this.plans = new Plans(store, this.operations)
    this.state = new State(store, this.plans, this.operations)
    this.exports = new Exports(store.records)
    this.resources = new Resources(store.records, this.operations)
  }

  drift(ctx: Context, query: DriftQuery = {}): Promise<Drift> {
    return readDrift(ctx, this.#store, query)
  }

  /** Takes up unfinished operations, and new ones from now on. A process that will not stay takes `only` its own. */
  start(only?: string): void {
    this.#runner.start(only)
    this.#evictor = setInterval(() => this.inventory.evict(), EVICT_MS)
    this.#stopFollowing = followStrain()
  }

  stop(): Promise<void> {
    clearInterval(this.#evictor)
    this.#stopFollowing?.()
    return this.#runner.stop()
  }
}
