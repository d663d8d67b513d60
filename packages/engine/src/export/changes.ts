/** Resources as some changes would leave them. */
import {
  applyPatch,
  checkPatch,
  deepEqual,
  DEFAULT,
  type Field,
  includesEqual,
  type Inputs,
  isEmpty,
  isObject,
  isSecret,
  type Kind,
  own,
  twinOf,
} from '@sextant/resources'

import type { Context } from '../context.ts'
import { driverOf } from '../drivers/registry.ts'
import type { Intent, RecordStore } from '../store.ts'
import { pick } from '../tracking.ts'
import { maskGiven } from './masking.ts'
import { readPresent, type Stated } from './present.ts'

/** Each field as a plan would read it or, while it is still being typed, as it is. */
function tidied(kind: Kind, given: Inputs, id?: string): Inputs {
  const entries = kind.inputFields.flatMap(({ name }): [string, unknown][] => {
    const value = given[name]
    if (value === undefined) return []
    const { inputs } = checkPatch(kind, { [name]: value })
    if (!inputs || value === null) return [[name, value]]
    return [[name, driverOf(kind.name).normalize?.(inputs, id)[name] ?? inputs[name]]]
  })
  return Object.fromEntries(entries)
}

/** An update leaves what others added to a shared field, and the parameters that it does not name. */
function laidOver({ shared, opaque }: Field, present: unknown, wanted: unknown, claims: unknown[]): unknown {
  if (shared && Array.isArray(present)) {
    const others = present.filter((item) => ![...claims, wanted].some((claim) => includesEqual(claim, item)))
    return [...others, ...[wanted ?? []].flat()]
  }
  if (!isObject(present) || !(shared || (opaque && wanted !== null))) return wanted
  const others = pick(present, (key) => !shared || claims.every((claim) => own(claim, key) === undefined))
  const all = { ...others, ...(isObject(wanted) && wanted) }
  return pick(all, (key) => !deepEqual(all[key], DEFAULT))
}

export async function stateChange(
  ctx: Context,
  records: RecordStore,
  { action, id, key, replace, holes = [], protect, ...change }: Intent & { key: string },
): Promise<Stated | string> {
  const { kind } = driverOf(change.kind)
  if (!kind.provider) return `The provider has no ${kind.plural}.`
  const raw = change.inputs ?? {}
  const given = await maskGiven(ctx, kind.name, tidied(kind, raw, id), id)
  const strange = Object.keys(raw).filter((name) => !kind.inputFields.some((each) => each.name === name))
  const notes = [
    ...strange.map((name) => `There is no field named ${name}.`),
    ...holes.map(
      ({ path }) => `${path.join('.')} uses another resource’s output. Turn its text into a reference.`,
    ),
  ]
  const named = (name: string) => (typeof given.name === 'string' && given.name) || name
  if (action === 'create') {
    const lacking = kind.inputFields.filter(({ name, required }) => required && isEmpty(given[name]))
    if (lacking.length > 0) notes.push(`Still to fill in: ${lacking.map(({ name }) => name).join(', ')}.`)
    return { kind: kind.name, key, name: named(''), inputs: given, protected: protect, notes }
  }

  const reading = await readPresent(ctx, records, { kind: kind.name, id: id ?? '' })
  const subject = `the ${kind.label} ${reading.name}`
  if (action === 'delete') return `To delete ${subject}, take it out of your code.`
  if (action === 'forget')
    return `To forget ${subject}, take it out of your code and out of the tool’s state.`
  if (!reading.stated) return `Left out: ${subject}. ${reading.why}`

  const { stated, tracked } = reading
  const seen = tidied(kind, change.seen ?? {}, id)
  const entries = kind.inputFields.flatMap((field): [string, unknown][] => {
    const { name } = field
    // A mask that comes back as it was read changes nothing.
    if (given[name] === undefined || isSecret(raw[name])) return []
    return [[name, laidOver(field, stated.inputs[name], given[name], [tracked?.resolved[name], seen[name]])]]
  })
  const changing = entries
    .filter(
      ([name, value]) =>
        action === 'update' &&
        ![stated.inputs, tracked?.inputs].some((each) => deepEqual(value, each?.[name]) && !isSecret(value)),
    )
    .flatMap(([name]) => [name, twinOf(kind.inputFields, name) ?? name])
  if (replace) notes.push('To make a new one, ask the tool to replace it.')
  return {
    ...stated,
    key,
    name: named(stated.name),
    inputs: applyPatch(kind, stated.inputs, Object.fromEntries(entries)),
    changing,
    protected: protect ?? stated.protected,
    notes: [...stated.notes, ...notes],
  }
}
