/** Plans a change again in its turn, when the outputs that it waited for exist. */
import { deepEqual, EFFECTS, type Inputs, isRef, type Operation } from '@sextant/resources'

import type { Context } from '../context.ts'
import { withValueAt } from '../deferred.ts'
import { driverOf } from '../drivers/registry.ts'
import { ProblemError } from '../problem.ts'
import type { Intent, PlannedChange, PlannedStep, RecordStore } from '../store.ts'
import { readWhole } from '../tracking.ts'
import { outputsOf, valueOf } from './holes.ts'
import { planWork } from './plan.ts'
import { withUses } from './references.ts'
import { sourcesOf } from './requests.ts'

export async function planLate(
  ctx: Context,
  records: RecordStore,
  draft: PlannedChange,
  late: Intent,
  results: Operation['results'],
): Promise<{ change: PlannedChange; steps: PlannedStep[] }> {
  const outputs = new Map<string, Inputs>()
  for (const { key, kind, id } of results.filter((each) => sourcesOf(late).includes(each.key))) {
    const driver = driverOf(kind)
    const live = await readWhole(driver, ctx, id)
    if (!live) throw new ProblemError('conflict', `${draft.name} needs the outputs of ${key}, which is gone.`)
    outputs.set(key, outputsOf(ctx, driver.kind, live))
  }
  const { holes = [], after: _after, ...intent } = late
  const withIds = withUses(driverOf(late.kind).kind.inputFields, intent.inputs ?? {}, ({ value }) =>
    isRef(value) ? results.find(({ key }) => key === value.$ref)?.id : value,
  )
  const inputs = holes.reduce<unknown>(
    (all, hole) => withValueAt(all, hole.path, valueOf(hole, outputs)),
    withIds,
  )
  const { changes, steps } = await planWork(ctx, records, [{ ...intent, inputs: inputs as Inputs }])
  const [change = draft] = changes

  const isGraver = EFFECTS.indexOf(change.effect) > EFFECTS.indexOf(draft.effect)
  const harms = (change.destructive && !draft.destructive) || (change.downtime && !draft.downtime)
  if (harms || (change.destructive && isGraver && !deepEqual(change.losses, draft.losses))) {
    throw new ProblemError(
      'planStale',
      `With the outputs that it waited for, the change to ${draft.name} would do more harm than the plan showed. Review a new one.`,
    )
  }
  return { change: { ...change, after: draft.after }, steps }
}
