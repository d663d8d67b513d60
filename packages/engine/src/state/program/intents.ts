/** The changes that bring matched resources to what their program says. */
import { DEFAULT, type Inputs, isObject, isRef, type Kind, type Program, twinOf } from '@sextant/resources'

import type { Context } from '../../context.ts'
import { driverOf } from '../../drivers/registry.ts'
import { usesIn } from '../../planner/references.ts'
import { sourcesOf } from '../../planner/requests.ts'
import type { Listing } from '../../store.ts'
import { pick } from '../../tracking.ts'
import { type Keyed, type Listed, type Match } from './match.ts'

/** Each key of a map such as a stack's parameters counts, since one that is left out would keep its value. */
function fieldsOf(kind: Kind, inputs: Inputs): string[] {
  return Object.entries(inputs).flatMap(([name, value]) => {
    const isOpaque = kind.inputFields.some((each) => each.name === name && each.opaque)
    return [name, ...(isOpaque && isObject(value) ? Object.keys(value).map((key) => `${name}.${key}`) : [])]
  })
}

/** The inputs, with a reset for each that the program has stopped setting. */
function resettingDropped(kind: Kind, inputs: Inputs, before: string[], ignored: string[] = []): Inputs {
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

export function toIntent(ctx: Context, program: Program, { resource, kind, id, listed }: Match): Keyed {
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
  const wanted = resettingDropped(kind, inputs, listed?.listing.fields ?? [], ignored)
  return { ...shared, action: 'update', id, inputs: wanted, assumes: listed ? undefined : true }
}

export function refsOf(kind: Kind, inputs: Inputs = {}): { path: string; to: string }[] {
  return usesIn(kind.inputFields, inputs).flatMap(({ path, value }) =>
    isRef(value) ? { path, to: value.$ref } : [],
  )
}

export function toRemovals(ctx: Context, program: Program, dropped: Listed[], warnings: string[]): Keyed[] {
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
      const inputs = other ? {} : resettingDropped(kind, {}, listing.fields)
      return { ...shared, action: 'update', inputs, program: { name: program.name } }
    }
    const users = dropped.filter(
      (each) => each.listing.after.includes(listing.name) && !listing.after.includes(each.listing.name),
    )
    return { ...shared, action: 'delete', after: users.map(keyOfRemoval) }
  })
}
