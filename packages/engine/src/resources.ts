/** What can be asked of, or done to, one resource without a plan. */
import {
  type ActionPreview,
  fieldErrors,
  type Inputs,
  type Kubeconfig,
  maskSecrets,
  type Operation,
  presentInputs,
  type Resource,
  whyNotNow,
} from '@sextant/resources'
import { z } from 'zod'

import { workOf } from './action-work.ts'
import { type Context, forDisplay, keyOf, requireAdmin, requireWriter, userOf } from './context.ts'
import { findLive, toRow } from './driver.ts'
import { readMakers } from './drivers/heat/owner.ts'
import { HEAT_MAKES } from './drivers/heat/resources.ts'
import { signKubeconfig } from './drivers/magnum/kubeconfig.ts'
import { driverOf } from './drivers/registry.ts'
import { keyOfRef, type Operations } from './operations.ts'
import { invalid, ProblemError } from './problem.ts'
import { stepType } from './step.ts'
import type { RecordStore } from './store.ts'
import { blankTracked, knownOf, missing, pick, readWhole, requireOwn } from './tracking.ts'
import { toChange } from './views.ts'

/** A page does not wait longer than this to say which stack made its resource. */
const MAKERS_MS = 1500

export class Resources {
  readonly #records: RecordStore
  readonly #operations: Operations

  constructor(records: RecordStore, operations: Operations) {
    this.#records = records
    this.#operations = operations
  }

  async get(ctx: Context, kindName: string, id: string): Promise<Resource> {
    const [{ driver, live, record }, makers] = await Promise.all([
      this.#read(forDisplay(ctx), kindName, id),
      HEAT_MAKES.has(kindName) ? readMakers({ ...ctx, patienceMs: MAKERS_MS }) : undefined,
    ])
    const { kind } = driver
    const inputs = presentInputs(kind, knownOf(ctx, live, record?.tracked))
    const { name, status, statusReason, task, outputs, importId = id, gaps = [] } = live
    return {
      id,
      importId,
      name,
      status,
      statusReason,
      task,
      foreign: live.foreign,
      managedBy: live.managedBy ?? makers?.get(`${kindName}:${id}`),
      inputs: maskSecrets(
        kind.inputFields,
        inputs,
        (field) => record?.tracked.authors[field] === userOf(ctx).id,
      ),
      outputs: { id, ...outputs },
      shared: pick(live.inputs, (field) =>
        kind.inputFields.some((each) => each.name === field && each.shared),
      ),
      tracked: record !== undefined,
      protected: record?.protected ?? false,
      gaps,
    }
  }

  async protect(ctx: Context, kindName: string, id: string, value: boolean): Promise<void> {
    const driver = driverOf(kindName)
    const { kind } = driver
    requireWriter(ctx, kind)
    if (!kind.managed)
      throw new ProblemError(
        'conflict',
        `Sextant does not change ${kind.plural}, so they need no protection from it.`,
      )
    const key = keyOf(ctx, kind, id)
    const record = await this.#records.get(key)
    // Protection must come off a resource that is gone, or it could never be forgotten.
    const live =
      (await findLive(driver, ctx, id)) ??
      (record && { id, name: record.tracked.name, status: null, inputs: {}, outputs: {} })
    if (!live) throw missing(kind, id)
    if (value) requireOwn(kind, live)
    if ((record?.protected ?? false) === value) return
    await this.#records.setProtected(key, value, blankTracked(live.name))
    await this.#operations.record(
      ctx,
      workOf(`${value ? 'Protect' : 'Unprotect'} ${kind.label} ${live.name}`, driver, live, { steps: [] }),
    )
  }

  async preview(ctx: Context, kindName: string, id: string, name: string): Promise<ActionPreview> {
    const { title, changes, steps } = (await this.#plan(ctx, kindName, id, name, {})).work
    return {
      title,
      changes: changes.map((change) => toChange(change, true)),
      steps: steps.map((step) => ({ id: step.id, key: step.key, label: step.label })),
    }
  }

  async act(ctx: Context, kindName: string, id: string, name: string, raw: Inputs): Promise<Operation> {
    const { declared, draft, work } = await this.#plan(ctx, kindName, id, name, raw)
    const [step] = draft.steps
    if (!declared.interrupts || !step) return this.#operations.start(ctx, work)
    const run = { ctx, id, args: step.args, mark: undefined, memo: {}, waitedMs: 0, overdue: false }
    return this.#operations.record(ctx, work, (await stepType(step.type).call(run)).requestId)
  }

  async kubeconfig(ctx: Context, id: string, csr?: string): Promise<Kubeconfig> {
    const driver = driverOf('cluster')
    const live = await findLive(driver, ctx, id)
    if (!live) throw missing(driver.kind, id)
    const { reply, requestId } = await signKubeconfig(ctx, live, csr)
    if (reply.expiresAt) {
      const step = {
        type: 'cluster.sign',
        label: `Sign an administrator’s certificate, valid until ${reply.expiresAt.slice(0, 10)}`,
        args: {},
      }
      await this.#operations.record(
        ctx,
        workOf(`Issue a kubeconfig for ${live.name}`, driver, live, { steps: [step] }),
        requestId,
      )
    }
    return reply
  }

  async #plan(ctx: Context, kindName: string, id: string, name: string, raw: Inputs) {
    const { kind, actions = {} } = driverOf(kindName)
    const [declared, plan] = Object.hasOwn(actions, name) ? [kind.actions?.[name], actions[name]] : []
    if (!declared || !plan) {
      throw new ProblemError(
        'notFound',
        `The kind ${kind.name} has no action named ${name}. It has ${Object.keys(actions).join(', ') || 'none'}.`,
      )
    }
    if (declared.adminOnly || kind.concealed) requireAdmin(ctx)
    const args = (declared.args ?? z.strictObject({})).safeParse(raw)
    if (!args.success) throw invalid(...fieldErrors(args.error))

    const { driver, live, record } = await this.#read(ctx, kindName, id)
    const obstacle = whyNotNow(declared, toRow(live))
    if (obstacle)
      throw new ProblemError('conflict', `${live.name} cannot take “${declared.label}” now. ${obstacle}.`)
    const { sets = {}, ...draft } = await plan(live, args.data, ctx, (ref) =>
      this.#operations.heldBy(ctx, ref),
    )
    for (const harmed of draft.touches?.filter(({ harms }) => harms) ?? []) {
      if ((await this.#records.get(keyOfRef(ctx, harmed)))?.protected)
        throw new ProblemError(
          'protected',
          `${live.name} is protected, and “${declared.label}” would lose its data. Remove the protection in its project first.`,
        )
    }
    const tracked = pick(sets, (field) => record?.tracked.resolved[field] !== undefined)
    const work = workOf(
      `${declared.title ?? declared.label} ${kind.label} ${live.name}`,
      driver,
      live,
      draft,
      tracked,
    )
    return { declared, draft, work }
  }

  async #read(ctx: Context, kindName: string, id: string) {
    const driver = driverOf(kindName)
    const record = await this.#records.get(keyOf(ctx, driver.kind, id))
    const live = await readWhole(driver, ctx, id, record?.tracked)
    if (!live) throw missing(driver.kind, id)
    return { driver, live, record }
  }
}
