/** Tracked state, and the plans that bring it and the cloud together. */
import type { DriftChoice, Plan, Program, TrackedList } from '@sextant/resources'

import type { Context } from '../context.ts'
import type { Operations } from '../operations.ts'
import type { Plans } from '../plans.ts'
import type { Store } from '../store.ts'
import { planProgram } from './program/plan.ts'
import { proposeAccept, proposeAdoption, proposeRestore } from './proposals.ts'
import { listTracked } from './records.ts'
import { proposeRevert } from './revert.ts'

export class State {
  readonly #store: Store
  readonly #plans: Plans
  readonly #operations: Operations

  constructor(store: Store, plans: Plans, operations: Operations) {
    this.#store = store
    this.#plans = plans
    this.#operations = operations
  }

  tracked(ctx: Context): Promise<TrackedList> {
    return listTracked(ctx, this.#store.records)
  }

  async adopt(ctx: Context, kinds?: string[]): Promise<Plan> {
    const proposal = await proposeAdoption(ctx, this.#store, kinds)
    return this.#plans.propose(ctx, proposal, { path: '/adoption', body: { kinds } })
  }

  async restore(ctx: Context, items: DriftChoice[]): Promise<Plan> {
    const proposal = await proposeRestore(ctx, this.#store, items)
    return this.#plans.propose(ctx, proposal, { path: '/drift/restore', body: { items } })
  }

  async accept(ctx: Context, items: DriftChoice[]): Promise<Plan> {
    const proposal = await proposeAccept(ctx, this.#store, items)
    return this.#plans.propose(ctx, proposal, { path: '/drift/accept', body: { items } })
  }

  async revert(ctx: Context, id: string, key?: string): Promise<Plan> {
    const proposal = await proposeRevert(
      ctx,
      { operations: this.#operations, records: this.#store.records },
      id,
      key,
    )
    return this.#plans.propose(ctx, proposal, { path: `/operations/${id}/revert`, body: { key } })
  }

  /** `body`: the request that it was read from, without its secrets. */
  program(ctx: Context, program: Program, body: unknown): Promise<Plan> {
    return planProgram(ctx, { plans: this.#plans, records: this.#store.records }, program, body)
  }
}
