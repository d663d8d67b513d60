/** Turns requested changes into work: reads the cloud, and changes nothing. */
import { type InputsOf, isRef, type Kind, type Plan, type Ref } from '@sextant/resources'

import { mapInBatches } from '../batches.ts'
import { type Context, forDisplay } from '../context.ts'
import { Pending } from '../deferred.ts'
import { addUsage, toRow } from '../driver.ts'
import { readMakers } from '../drivers/heat/owner.ts'
import { surveying } from '../drivers/instance/survey.ts'
import { invalid, ProblemError } from '../problem.ts'
import { forecast, readQuota } from '../quota.ts'
import { remember } from '../remember.ts'
import { readRecords } from '../state/records.ts'
import type { Intent, RecordStore, Work } from '../store.ts'
import { planChange } from './change.ts'
import { prepare, withCustody } from './custody.ts'
import { titleOf, toChange, toSteps, unlessDown } from './describe.ts'
import { Finder } from './finder.ts'
import { fillHoles } from './holes.ts'
import { inOrder, orderAfter, orderByKind, orderDeletions, takeTurns } from './order.ts'
import { refuseDoomedIds, refuseIfProtected } from './refusals.ts'
import { type CheckedRequest, checkRequests } from './requests.ts'
import { requireUnused } from './users.ts'
import type { Outcome, Planned, Workspace } from './workspace.ts'

/** Field errors come from drivers with paths that start at the inputs, and name a pair by its id half. */
function locate(error: unknown, { key, path, inputs, driver }: CheckedRequest): unknown {
  if (!(error instanceof ProblemError)) return error
  error.change ??= key
  if (!error.errors || error.errors[0]?.path.startsWith('changes.')) return error
  const written = (name: string) =>
    driver.kind.inputFields.find((each) => each.nameOf === name && each.name in inputs && !(name in inputs))
      ?.name ?? name
  const errors = error.errors.map((each) => ({ ...each, path: `${path}.inputs.${written(each.path)}` }))
  const located =
    error.code === 'invalid' ? invalid(...errors) : new ProblemError(error.code, error.message, { errors })
  return Object.assign(located, { change: key })
}

/** So many resources of a kind are read sooner in one list than one by one. */
const WORTH_A_LIST = 100

function countsOf(requests: CheckedRequest[]): Map<Kind, number> {
  const counts = new Map<Kind, number>()
  for (const { driver, id } of requests) if (id) counts.set(driver.kind, (counts.get(driver.kind) ?? 0) + 1)
  return counts
}

export async function planWork(
  ctx: Context,
  records: RecordStore,
  given: Intent[],
): Promise<Work & Pick<Plan, 'quota'>> {
  const requests = checkRequests(ctx, await mapInBatches(given, (intent) => prepare(ctx, records, intent)))
  const outcomes = new Map<string, Promise<Outcome>>()
  const byKey = new Map(requests.map((request) => [request.key, request]))
  const planOne = async (request: CheckedRequest): Promise<Outcome> => {
    const { filled, finish } = await fillHoles(ctx, request, async (key) => {
      const source = byKey.get(key)
      return source && { request: source, outcome: await outcomeOf(source) }
    })
    return finish(await withCustody(workspace, filled, await planChange(workspace, filled)))
  }
  const outcomeOf = (request: CheckedRequest) =>
    remember(outcomes, request.key, () =>
      planOne(request).catch((error: unknown) => Promise.reject(locate(error, request))),
    )

  let makers: ReturnType<typeof readMakers> | undefined
  let tracked: ReturnType<Workspace['tracked']> | undefined
  let quota: ReturnType<Workspace['quota']> | undefined
  const adopted = requests.flatMap(({ action, driver, id }) =>
    action === 'adopt' && id ? { kind: driver.kind.name, id } : [],
  )
  const surveyed = surveying(ctx, adopted)
  const workspace: Workspace = {
    ctx: surveyed,
    records,
    finder: new Finder(surveyed),
    quota: () => (quota ??= readQuota(ctx).catch(unlessDown)),
    tracked: () => (tracked ??= readRecords(ctx, records)),
    makers: () => (makers ??= readMakers(forDisplay(ctx))),
    asked: (kind) => requests.filter(({ driver }) => driver.kind === kind),
    async afterwards<K extends Kind>(kind: K, id: string | Ref) {
      const source = requests.find(
        (each) => each.driver.kind === kind && (isRef(id) ? each.key === id.$ref : each.id === id),
      )
      if (source?.action === 'delete') return null
      return (source && (await outcomeOf(source)).mentions.at(-1)) as Partial<InputsOf<K>> | undefined
    },
    async outputOf({ $ref, output: asked }: Ref, wants) {
      const source = byKey.get($ref)
      // Whichever output points at the resource, the field takes it the one way.
      const output = source?.driver.kind === wants.kind ? wants.by : asked
      const { live, effect, name = $ref, fields = [] } = (source && (await outcomeOf(source))) ?? {}
      // An update in place keeps the id, and the name unless it sets that, but may move any other output.
      const stays = output === 'id' || (output === 'name' && !fields.some(({ path }) => path === 'name'))
      const isFinal = live && (effect === 'none' || effect === 'local' || (effect !== 'replace' && stays))
      const value = isFinal ? toRow(live)[output] : undefined
      return typeof value === 'string' ? value : new Pending($ref, output, name)
    },
  }

  for (const [kind, count] of countsOf(requests)) if (count >= WORTH_A_LIST) await workspace.finder.list(kind)
  const failures = new Set<ProblemError>()
  const results = await mapInBatches(requests, async (request): Promise<Planned[]> => {
    try {
      return [{ request, outcome: await outcomeOf(request) }]
    } catch (error) {
      if (!(error instanceof ProblemError) || error.code !== 'invalid') throw error
      failures.add(error)
      return []
    }
  })
  const planned = results.flat()
  const errors = [...failures].flatMap((failure) => failure.errors ?? [])
  if (errors.length > 0) throw invalid(...errors)
  refuseDoomedIds(planned)
  for (const each of planned)
    await refuseIfProtected(workspace, each).catch((error: unknown) =>
      Promise.reject(locate(error, each.request)),
    )

  const changes = new Map(
    (await Promise.all(planned.map((each) => toChange(workspace, each)))).map((change) => [
      change.key,
      change,
    ]),
  )
  for (const each of planned) orderAfter(changes, each.request.key, requireUnused(planned, each))
  orderDeletions(planned, changes)
  orderByKind(planned, changes)
  takeTurns(changes)
  const stepsOf = new Map(planned.map(({ request, outcome }) => [request.key, outcome.steps]))
  const usage = addUsage(...planned.map(({ outcome }) => outcome.usage))
  const limits = Object.keys(usage).length > 0 ? await workspace.quota() : undefined
  return {
    title: titleOf(planned),
    changes: [...changes.values()],
    steps: inOrder(changes).flatMap(({ key }) => toSteps(key, stepsOf.get(key) ?? [])),
    quota: limits ? forecast(limits, usage) : [],
  }
}
