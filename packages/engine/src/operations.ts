/** Starting, reading and steering operations. */
import { randomBytes } from 'node:crypto'
import { setTimeout as delay } from 'node:timers/promises'

import {
  isFinished,
  kinds,
  type Operation,
  type OperationList,
  type OperationQuery,
} from '@sextant/resources'

import { activityFilter } from './activity.ts'
import { excerptFor, isConcealed, isHiddenFrom, MAINTENANCE } from './concealment.ts'
import { type Context, keyOf, requireAdmin, requireWriter, sameScope, userOf } from './context.ts'
import { driverOf } from './drivers/registry.ts'
import { invalid, ProblemError } from './problem.ts'
import type { Runner } from './runner/runner.ts'
import type { OperationStore, Progress, ResourceKey, ResourceRef, StoredOperation, Work } from './store.ts'
import { toOperation } from './views.ts'

/** How long a new operation waits for one that is just finishing on the same resource. */
const GRACE_MS = 2000

let lastTime = 0

/** Ids sort by age, which is what history pages by. */
export function newId(): string {
  lastTime = Math.max(lastTime + 1, Date.now())
  return lastTime.toString(16).padStart(12, '0') + randomBytes(10).toString('hex')
}

export function keyOfRef(ctx: Context, { kind, id, owner }: ResourceRef): ResourceKey {
  return keyOf(ctx, driverOf(kind).kind, id, owner)
}

function resourcesOf(ctx: Context, work: Work): ResourceKey[] {
  const all = work.changes.flatMap(({ kind, id, touches }) => [...(id ? [{ kind, id }] : []), ...touches])
  const unique = new Map(all.map((ref) => [`${ref.kind}:${ref.id}`, keyOfRef(ctx, ref)]))
  const program =
    work.program === undefined ? [] : [{ ...keyOf(ctx, kinds.instance, work.program), kind: 'program' }]
  return [...unique.values(), ...program]
}

export class Operations {
  readonly #store: OperationStore
  readonly #runner: Runner
  readonly #announce: (operation: StoredOperation) => void

  constructor(store: OperationStore, runner: Runner, announce: (operation: StoredOperation) => void) {
    this.#store = store
    this.#runner = runner
    this.#announce = announce
  }

  /**
   * Queues work once its resources are free. `verify` runs in between, and no other operation can
   * touch those resources from then until this one holds them.
   */
  async start(
    ctx: Context,
    work: Work,
    { planId, verify, here }: { planId?: string; here?: true; verify?: () => Promise<void> } = {},
  ): Promise<Operation> {
    const resources = resourcesOf(ctx, work)
    const operation = this.#draft(ctx, work, planId)
    const touches = await this.#store.countTouches(resources)
    await this.#awaitFree(ctx, resources)
    await verify?.()
    const more = {
      token: ctx.connection.token.id,
      resources,
      touches,
      reserved: here && this.#runner.reservation(),
    }
    if (!(await this.#store.insert(operation, more))) {
      throw new ProblemError(
        'resourceBusy',
        'Another operation has just started on the same resource. Try again when it has finished.',
      )
    }
    this.#announce(operation)
    this.#runner.wake()
    return toOperation(operation, operation.author.id)
  }

  /** Runs work in this process and no other, and gives the operation as it was left. */
  async runHere(ctx: Context, work: Work): Promise<Operation> {
    const { id } = await this.start(ctx, work, { here: true })
    await this.#runner.ended(id)
    return this.get(ctx, id)
  }

  /** Enters into history something that was done on the spot. */
  async record(ctx: Context, work: Work, requestId?: string): Promise<Operation> {
    const operation = this.#draft(ctx, work)
    const { createdAt } = operation
    const step = { status: 'succeeded', requestId, startedAt: createdAt, finishedAt: createdAt } as const
    Object.assign(operation.progress, {
      status: 'succeeded',
      finishedAt: createdAt,
      steps: Object.fromEntries(work.steps.map(({ id }) => [id, step])),
    })
    await this.#store.insert(operation, { resources: resourcesOf(ctx, work) })
    this.#announce(operation)
    return toOperation(operation, operation.author.id)
  }

  async get(ctx: Context, id: string): Promise<Operation> {
    return toOperation(await this.#stored(ctx, id), userOf(ctx).id)
  }

  async heldBy(ctx: Context, resource: ResourceRef): Promise<string | undefined> {
    return (await this.#store.lockHolder([keyOfRef(ctx, resource)]))?.work.title
  }

  async ofPlan(ctx: Context, planId: string): Promise<Operation | undefined> {
    const operation = await this.#store.ofPlan(planId)
    return operation && toOperation(operation, userOf(ctx).id)
  }

  async list(ctx: Context, { limit = 50, ...query }: OperationQuery): Promise<OperationList> {
    const items: Operation[] = []
    for await (const operation of this.scan(ctx, query, limit + 1)) {
      if (items.length === limit) return { items, nextCursor: items.at(-1)?.id ?? null }
      items.push(operation)
    }
    return { items, nextCursor: null }
  }

  /** Newest first. Operations are stored encrypted, so most filters can only run here. */
  async *scan(ctx: Context, query: Omit<OperationQuery, 'limit'>, limit = 200): AsyncIterable<Operation> {
    const { kind, resourceId } = query
    if (resourceId && !kind) throw invalid({ path: 'kind', message: 'A resourceId needs its kind.' })
    const declared = kind ? driverOf(kind).kind : undefined
    if (declared?.concealed) requireAdmin(ctx)
    const resource = declared && resourceId ? keyOf(ctx, declared, resourceId) : undefined
    const userId = userOf(ctx).id
    const { matches, isTooOld } = activityFilter(query)
    for (let before = query.cursor, size = limit; ; size = 200) {
      const found = await this.#store.list({ scope: ctx.scope, userId, kind, resource, limit: size, before })
      const visible = found.flatMap((operation) => {
        if (!isHiddenFrom(ctx, operation)) return operation
        return resource ? excerptFor(operation, resource) : []
      })
      yield* visible.map((operation) => toOperation(operation, userId)).filter(matches)
      const last = found[size - 1]
      if (!last || isTooOld(last)) return
      before = last.id
    }
  }

  async cancel(ctx: Context, id: string): Promise<Operation> {
    const { progress } = await this.#stored(ctx, id)
    requireWriter(ctx)
    if (isFinished(progress.status))
      throw new ProblemError(
        'conflict',
        `This operation has already ended: it ${progress.status === 'cancelled' ? 'was ' : ''}${progress.status}.`,
      )
    await this.#store.cancel(id)
    this.#runner.cancel(id)
    return this.get(ctx, id)
  }

  async resume(ctx: Context, id: string, choice: string): Promise<Operation> {
    const { author, progress } = await this.#stored(ctx, id)
    if (author.id !== userOf(ctx).id)
      throw new ProblemError('forbidden', `Only ${author.name}, who started it, can resume this operation.`)
    const choices = progress.pause?.choices.map((each) => each.choice)
    if (choices && !choices.includes(choice))
      throw invalid({ path: 'choice', message: `Enter one of ${choices.join(', ')}.` })
    if (!(await this.#store.resume(id, ctx.connection.token.id, choice)))
      throw new ProblemError('conflict', 'This operation is not paused.')
    this.#runner.wake()
    return this.get(ctx, id)
  }

  /** Resumes what paused when this user's last sign-in ended. `tokenFor` gives nothing for a project now out of reach. */
  async signedIn(
    cloud: string,
    userId: string,
    tokenFor: (projectId: string) => Promise<string | undefined>,
  ): Promise<void> {
    for (const { id, scope, progress } of await this.#store.pausedBy(cloud, userId)) {
      const token = progress.pause?.reason === 'signIn' ? await tokenFor(scope.projectId) : undefined
      if (token && (await this.#store.resume(id, token))) this.#runner.wake()
    }
  }

  #draft(ctx: Context, { title, changes, steps, width }: Work, planId?: string): StoredOperation {
    const results = changes.flatMap(({ key, kind, id }) => (id ? [{ key, kind, id }] : []))
    const progress: Progress = {
      status: 'queued',
      finishedAt: null,
      results,
      pause: null,
      error: null,
      steps: {},
      done: [],
    }
    return {
      id: newId(),
      scope: ctx.scope,
      author: userOf(ctx),
      createdAt: new Date().toISOString(),
      planId,
      work: { title, changes, steps, width },
      progress,
    }
  }

  async #stored(ctx: Context, id: string): Promise<StoredOperation> {
    const operation = await this.#store.get(id)
    if (!operation || !sameScope(operation.scope, ctx.scope))
      throw new ProblemError('notFound', `There is no operation ${id} here.`)
    if (isConcealed(operation)) requireAdmin(ctx)
    return operation
  }

  /** A list can show a resource as ready a moment before its operation's next poll does. */
  async #awaitFree(ctx: Context, resources: ResourceKey[]): Promise<void> {
    const first = await this.#store.lockHolder(resources)
    if (!first) return
    const ended = this.#runner.hurry(first.id)
    if (ended) await Promise.race([ended, delay(GRACE_MS, undefined, { ref: false })])
    const holder = await this.#store.lockHolder(resources)
    if (holder && isHiddenFrom(ctx, holder))
      throw new ProblemError('resourceBusy', `${MAINTENANCE} Try again later.`)
    if (holder)
      throw new ProblemError(
        'resourceBusy',
        `“${holder.work.title}”, started by ${holder.author.name}, is not finished. Wait for it, or cancel it.`,
      )
  }
}
