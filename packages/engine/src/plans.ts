/** Making, reading and applying plans. */
import type { Data } from '@sextant/openstack'
import {
  checkInputs,
  deepEqual,
  type Inputs,
  type Operation,
  type Plan,
  type ProblemCode,
} from '@sextant/resources'

import { type Context, requireWriter, sameScope, userOf } from './context.ts'
import { driverOf } from './drivers/registry.ts'
import { newId, type Operations } from './operations.ts'
import { planWork } from './planner/plan.ts'
import { invalid, ProblemError } from './problem.ts'
import type { Intent, Store, StoredPlan, Work } from './store.ts'
import { holdUpload } from './uploads.ts'
import { toPlan } from './views.ts'

const LIFETIME_MS = 15 * 60_000

/** What the author agreed to. Names and warnings may move without making a plan another one. */
function substanceOf({ changes, steps }: Work): unknown {
  const substance = {
    changes: changes.map(({ effect, fields, destructive, losses, touches }) => ({
      effect,
      fields,
      destructive,
      losses,
      touches,
    })),
    steps: steps.map(({ type, args, on }) => ({ type, args, on })),
  }
  return JSON.parse(JSON.stringify(substance))
}

type Framing = Partial<Pick<StoredPlan, 'title' | 'warnings' | 'call' | 'program'>>

/** Changes that the engine has worked out for the caller. */
export interface Proposal {
  verb: string
  changes: { name: string; intent: Intent & { key: string } }[]
  warnings: string[]
}

function reasonAgainst(error: ProblemError, index: number, key: string): string | undefined {
  const own = (error.errors ?? []).flatMap(({ path, message }) => {
    const [, at, field] = /^changes\.(\d+)\.(?:inputs\.)?(.*)$/.exec(path) ?? []
    return at === String(index) ? `${field}: ${message}` : []
  })
  return own.join(' ') || (error.change === key ? error.message : undefined)
}

export class Plans {
  readonly #store: Store
  readonly #operations: Operations

  constructor(store: Store, operations: Operations) {
    this.#store = store
    this.#operations = operations
  }

  /** `review` gives further warnings, for the work as it turned out. */
  async create(
    ctx: Context,
    request: Intent[],
    framing: Framing = {},
    review?: (work: Work) => string[],
  ): Promise<Plan> {
    const work = await planWork(ctx, this.#store.records, request)
    const expiresAt = new Date(Date.now() + LIFETIME_MS).toISOString()
    const plan = {
      ...work,
      ...framing,
      warnings: [...(framing.warnings ?? []), ...(review?.(work) ?? [])],
      id: newId(),
      scope: ctx.scope,
      authorId: userOf(ctx).id,
      request,
      expiresAt,
    }
    await this.#store.plans.insert(plan)
    return toPlan(plan)
  }

  /** Nobody wrote these changes, so one that cannot be made is left out with the reason, unless it is the last. */
  async propose(ctx: Context, { verb, changes, warnings }: Proposal, call: Framing['call']): Promise<Plan> {
    const [first] = changes
    const title =
      first && changes.length === 1
        ? `${verb} ${driverOf(first.intent.kind).kind.label} ${first.name}`
        : `${verb} ${first ? `${changes.length} resources` : 'nothing'}`
    try {
      const request = changes.map(({ intent }) => intent)
      return await this.create(ctx, request, { title, warnings, call })
    } catch (error) {
      if (!(error instanceof ProblemError)) throw error
      const reasons = changes.map(({ intent }, index) => reasonAgainst(error, index, intent.key))
      const left = changes.filter((_change, index) => !reasons[index])
      if (left.length === changes.length) throw error
      const said = (how: string) =>
        changes.flatMap(({ name }, index) => (reasons[index] ? `${name} ${how} ${reasons[index]}` : []))
      if (left.length > 0)
        return this.propose(
          ctx,
          { verb, changes: left, warnings: [...warnings, ...said('is left out.')] },
          call,
        )
      throw error.code === 'invalid'
        ? new ProblemError('invalid', said('cannot be planned.').join(' '))
        : error
    }
  }

  /** Creates a resource from data that cannot wait for a review. Resolves once it is whole. */
  async upload(ctx: Context, kind: string, inputs: Inputs, data: Data): Promise<Operation> {
    requireWriter(ctx)
    const { errors } = checkInputs(driverOf(kind).kind, inputs)
    if (errors) throw invalid(...errors)
    const operation = await holdUpload(data, async (ticket) => {
      const work = await planWork(ctx, this.#store.records, [{ action: 'create', kind, inputs, ticket }])
      return this.#operations.runHere(ctx, work)
    })
    const { status, error, pause } = operation
    if (status === 'succeeded') return operation
    if (error) throw new ProblemError(error.code as ProblemCode, error.detail, error)
    throw new ProblemError('cancelled', pause?.message ?? 'The upload was cancelled.')
  }

  async get(ctx: Context, id: string): Promise<Plan> {
    const plan = await this.stored(ctx, id)
    requireFresh(plan)
    return toPlan(plan)
  }

  async apply(ctx: Context, id: string, confirmed: string[]): Promise<Operation> {
    const plan = await this.stored(ctx, id)
    try {
      return (await this.#operations.ofPlan(ctx, id)) ?? (await this.#start(ctx, plan, confirmed))
    } catch (error) {
      // Of two requests at once, the one that lost sees the other's work as a conflict.
      const winner = await this.#operations.ofPlan(ctx, id)
      if (!winner) throw error
      return winner
    }
  }

  async #start(ctx: Context, plan: StoredPlan, confirmed: string[]): Promise<Operation> {
    requireFresh(plan)
    const unconfirmed = plan.changes.filter((change) => change.destructive && !confirmed.includes(change.key))
    if (unconfirmed.length > 0) {
      const keys = unconfirmed.map(({ key, name }) => `"${key}" (${name})`).join(', ')
      throw new ProblemError(
        'confirmationRequired',
        `This plan destroys data. To go ahead, list these keys in confirm: ${keys}.`,
      )
    }
    for (const { key, kind } of plan.changes) {
      if (!plan.steps.some((step) => step.key === key)) requireWriter(ctx, driverOf(kind).kind)
    }
    return this.#operations.start(ctx, plan, { planId: plan.id, verify: () => this.#verify(ctx, plan) })
  }

  /** Plans the same request again: whatever has moved since, and matters, shows as a difference. */
  async #verify(ctx: Context, plan: StoredPlan): Promise<void> {
    const stale = (why: string) =>
      new ProblemError('planStale', `Things have changed since this plan was made. ${why}`)
    const now = await planWork(ctx, this.#store.records, plan.request).catch((error: unknown) => {
      const moved =
        error instanceof ProblemError &&
        ['invalid', 'needsReplace', 'notFound', 'conflict'].includes(error.code)
      throw moved ? stale(error.errors?.[0]?.message ?? error.message) : error
    })
    if (!deepEqual(substanceOf(plan), substanceOf(now))) throw stale('Review a new one.')
  }

  async stored(ctx: Context, id: string): Promise<StoredPlan> {
    const plan = await this.#store.plans.get(id)
    if (!plan || !sameScope(plan.scope, ctx.scope) || plan.authorId !== userOf(ctx).id) {
      throw new ProblemError('notFound', `You have no plan ${id} here.`)
    }
    return plan
  }
}

function requireFresh(plan: StoredPlan): void {
  if (Date.parse(plan.expiresAt) < Date.now())
    throw new ProblemError(
      'planExpired',
      'A plan is good for 15 minutes, and this one is older. Make a new one.',
    )
}
