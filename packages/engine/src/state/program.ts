/** Matches a program's resources with those that it made before, and plans the difference. */
import {
  DEFAULT,
  type FieldError,
  type Inputs,
  isObject,
  isRef,
  type Kind,
  lineAt,
  type Plan,
  type Program,
  type ProgramResource,
  twinOf,
} from '@sextant/resources'

import { mapInBatches } from '../batches.ts'
import type { Context } from '../context.ts'
import { withValueAt } from '../deferred.ts'
import { findLive } from '../driver.ts'
import { driverOf } from '../drivers/registry.ts'
import { idOf } from '../planner/custody.ts'
import { usesIn } from '../planner/references.ts'
import { sourcesOf, waitsFor } from '../planner/requests.ts'
import type { Plans } from '../plans.ts'
import { invalid, ProblemError } from '../problem.ts'
import type { Intent, Listing, RecordStore, ResourceRecord } from '../store.ts'
import { pick } from '../tracking.ts'
import { listingsOf, readRecords } from './records.ts'

type Keyed = Intent & { key: string }

interface Listed {
  record: ResourceRecord
  listing: Listing
}

/** A resource of the program, with what it stands for: one that exists, one that is gone, or none yet. */
interface Match {
  resource: ProgramResource
  kind: Kind
  id?: string
  listed?: Listed
}

const at = (resource: ProgramResource, path: string, message: string): FieldError => ({
  path: ['resources', resource.key, path].filter(Boolean).join('.'),
  message,
  line: lineAt(resource, path),
})

async function match(ctx: Context, resource: ProgramResource, all: Listed[]): Promise<Match> {
  const driver = driverOf(resource.kind)
  const own = all.filter(({ record }) => record.key.kind === resource.kind)
  const remembered = own.find(({ listing }) => listing.name === resource.name)
  // An import id outlives its resource when a later version of the program replaces that.
  const ids = [resource.importId && (await idOf(ctx, driver, resource.importId)), remembered?.record.key.id]
  for (const id of new Set(ids)) {
    if (id && (await findLive(driver, ctx, id)))
      return { resource, kind: driver.kind, id, listed: own.find(({ record }) => record.key.id === id) }
  }
  return { resource, kind: driver.kind, listed: remembered }
}

/** Each key of a map such as a stack's parameters counts, since one that is left out would keep its value. */
function fieldsOf(kind: Kind, inputs: Inputs): string[] {
  return Object.entries(inputs).flatMap(([name, value]) => {
    const isOpaque = kind.inputFields.some((each) => each.name === name && each.opaque)
    return [name, ...(isOpaque && isObject(value) ? Object.keys(value).map((key) => `${name}.${key}`) : [])]
  })
}

/** The inputs, with a reset for each that the program has stopped setting. */
function withResets(kind: Kind, inputs: Inputs, before: string[], ignored: string[] = []): Inputs {
  const kept = [...fieldsOf(kind, inputs), ...ignored]
  const result = { ...inputs }
  for (const gone of before.filter((name) => !kept.includes(name))) {
    const [name = '', key] = gone.split(/\.(.*)/s)
    const target = kind.inputFields.find((each) => each.name === name)
    if (
      !target ||
      target.required ||
      ignored.includes(name) ||
      kept.includes(twinOf(kind.inputFields, name) ?? '')
    )
      continue
    const map = result[name]
    if (key === undefined) result[name] = null
    else if (isObject(map)) result[name] = { ...map, [key]: DEFAULT }
  }
  return result
}

function toIntent(ctx: Context, program: Program, { resource, kind, id, listed }: Match): Keyed {
  const { key, name, after, holes, ignored, borrowed } = resource
  const counts = (field: unknown) => !id || !ignored.includes(String(field))
  const inputs = pick(resource.inputs, counts)
  const waits = [
    ...after,
    ...sourcesOf({ action: 'create', kind: kind.name, holes }),
    ...refsOf(kind, inputs).map(({ to }) => to),
  ]
  const listing: Listing = {
    projectId: ctx.scope.projectId,
    program: program.name,
    name,
    fields: fieldsOf(
      kind,
      pick(inputs, (field) => field !== 'region' && !ignored.includes(field)),
    ),
    after: program.resources.filter((each) => waits.includes(each.key)).map((each) => each.name),
    protect: resource.protect,
    borrowed,
  }
  const shared = {
    key,
    kind: kind.name,
    after,
    holes: holes.filter(({ path }) => counts(path[0])),
    protect: resource.protect ?? (listed?.listing.protect ? false : undefined),
    program: { name: program.name, listing },
  }
  if (!id) return { ...shared, action: 'create', inputs, succeeds: listed?.record.key.id }
  const wanted = withResets(kind, inputs, listed?.listing.fields ?? [], ignored)
  return { ...shared, action: 'update', id, inputs: wanted, assumes: listed ? undefined : true }
}

function refsOf(kind: Kind, inputs: Inputs = {}): { path: string; to: string }[] {
  return usesIn(kind.inputFields, inputs).flatMap(({ path, value }) =>
    isRef(value) ? { path, to: value.$ref } : [],
  )
}

/**
 * Two security groups may trust each other. A reference that closes such a circle becomes an id where
 * its resource exists; where it does not, an item of a shared list waits for the next time.
 */
function untangle(intents: Keyed[], matches: Match[], warnings: string[]): FieldError[] {
  const errors: FieldError[] = []
  const waits = new Map<string, string[]>()
  const closesCircle = (from: string, to: string) =>
    from === to || waitsFor(to, from, (key) => waits.get(key) ?? [])
  for (const [index, intent] of intents.entries()) {
    const { resource, kind } = matches[index] as Match
    const own: string[] = []
    waits.set(intent.key, own)
    const blame = (path: string, to: string) =>
      errors.push(at(resource, path, `${intent.key} and ${to} each wait for the other.`))
    for (const to of [...(intent.after ?? []), ...sourcesOf(intent)]) {
      if (closesCircle(intent.key, to)) blame('', to)
      else own.push(to)
    }
    for (const { path, to } of refsOf(kind, intent.inputs).toReversed()) {
      const [name = '', item] = path.split('.')
      const [list, id] = [intent.inputs?.[name], intents.find(({ key }) => key === to)?.id]
      if (!closesCircle(intent.key, to)) own.push(to)
      else if (id) intent.inputs = withValueAt(intent.inputs, path.split('.'), id) as Inputs
      else if (
        Array.isArray(list) &&
        !intent.holes?.length &&
        kind.inputFields.some((each) => each.name === name && each.shared)
      ) {
        intent.inputs = { ...intent.inputs, [name]: list.toSpliced(Number(item), 1) }
        warnings.push(
          `${intent.key} and ${to} refer to each other, so one of the ${name} of ${intent.key} is added when you apply the program again.`,
        )
      } else blame(path, to)
    }
  }
  return errors
}

function toRemovals(ctx: Context, program: Program, dropped: Listed[], warnings: string[]): Keyed[] {
  const keyOfRemoval = ({ listing: { name } }: Listed) =>
    program.resources.some(({ key }) => key === name) ? `${name} (old)` : name
  return dropped.map((listed) => {
    const { record, listing } = listed
    const { kind } = driverOf(record.key.kind)
    const shared = { key: keyOfRemoval(listed), kind: kind.name, id: record.key.id }
    const other = record.tracked.listings?.find((each) => each !== listing)
    if (other) {
      const whose =
        other.projectId === ctx.scope.projectId
          ? `the program ${other.program}`.trim()
          : 'another project’s program'
      warnings.push(`${record.tracked.name} stays, because ${whose} also lists it.`)
    }
    if (other || listing.borrowed) {
      const inputs = other ? {} : withResets(kind, {}, listing.fields)
      return { ...shared, action: 'update', inputs, program: { name: program.name } }
    }
    const users = dropped.filter(
      (each) => each.listing.after.includes(listing.name) && !listing.after.includes(each.listing.name),
    )
    return { ...shared, action: 'delete', after: users.map(keyOfRemoval) }
  })
}

function lacks({ resource, kind, id, listed }: Match): FieldError[] {
  if (id || listed) return []
  if (resource.importId)
    return [at(resource, 'options.import', `There is no ${kind.label} ${resource.importId} here to import.`)]
  return resource.unset.map(({ config, line }) => ({
    path: `config.${config}`,
    message: `Give ${config} a value: ${resource.key} is new, so there is none to keep.`,
    line,
  }))
}

/** The planner knows changes by their place, and the program's author knows them by their line. */
function inProgram(error: unknown, { resources }: Program): unknown {
  if (!(error instanceof ProblemError)) return error
  const errors = error.errors?.map(({ path, message }) => {
    const [, index, field = ''] = /^changes\.(\d+)\.(?:inputs\.(.*)|.*)$/.exec(path) ?? []
    const resource = resources[Number(index)]
    return resource ? at(resource, field, message) : { path, message }
  })
  if (errors && error.code === 'invalid') return invalid(...errors)
  const culprit = resources.find(({ key }) => key === error.change)
  return new ProblemError(error.code, error.message, {
    errors: errors ?? (culprit && [at(culprit, '', error.message)]),
  })
}

export async function planProgram(
  ctx: Context,
  { plans, records }: { plans: Plans; records: RecordStore },
  program: Program,
  body: unknown,
): Promise<Plan> {
  const listed = (await readRecords(ctx, records)).flatMap((record) =>
    listingsOf(ctx, record).flatMap((listing) =>
      listing.program === program.name ? { record, listing } : [],
    ),
  )
  const matches = await mapInBatches(program.resources, (resource) => match(ctx, resource, listed))
  const warnings = [...program.warnings]
  const intents = matches.map((each) => toIntent(ctx, program, each))
  const errors = [...matches.flatMap(lacks), ...untangle(intents, matches, warnings)]
  if (errors.length > 0) throw invalid(...errors)

  // Programs without a name cannot be told apart, so what one leaves out may be another's.
  const dropped = program.name ? listed.filter((each) => !matches.some((found) => found.listed === each)) : []
  if (!program.name)
    warnings.push('This program has no name, so taking an entry out of it deletes nothing. Give it one.')
  const request = [...intents, ...toRemovals(ctx, program, dropped, warnings)]
  const title = `Apply ${program.name ? `the program ${program.name}` : 'a program'}`
  return plans
    .create(ctx, request, { title, warnings, program: program.name, call: { path: '/programs', body } })
    .catch((error: unknown) => Promise.reject(inProgram(error, program)))
}
