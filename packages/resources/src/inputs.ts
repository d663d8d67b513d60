/** Checking inputs, in the form and on the server alike. */
import type { z } from 'zod'

import { isEmpty } from './compare.ts'
import type { Field } from './field.ts'
import type { FieldError, Kind } from './kind.ts'
import { type Inputs, isObject } from './values.ts'

export type Checked = { inputs: Inputs; errors?: undefined } | { inputs?: undefined; errors: FieldError[] }

export function fieldErrors(error: z.ZodError, under: PropertyKey[] = []): FieldError[] {
  const at = (...path: PropertyKey[]) => [...under, ...path].map(String).join('.')
  return error.issues.flatMap((issue) =>
    issue.code === 'unrecognized_keys'
      ? issue.keys.map((key) => ({
          path: at(...issue.path, key),
          message: `There is no field named ${key}.`,
        }))
      : [{ path: at(...issue.path), message: issue.message }],
  )
}

function withoutNulls(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withoutNulls)
  if (!isObject(value)) return value
  return Object.fromEntries(
    Object.entries(value).flatMap(([key, item]) =>
      item === null || item === undefined ? [] : [[key, withoutNulls(item)]],
    ),
  )
}

/** Checks the inputs of a new resource. */
export function checkInputs(kind: Kind, raw: Inputs): Checked {
  const opaque = kind.inputFields
    .filter((each) => each.opaque && raw[each.name])
    .map(({ name }) => [name, raw[name]])
  const given = { ...(withoutNulls(raw) as Inputs), ...(Object.fromEntries(opaque) as Inputs) }
  const parsed = kind.inputs.safeParse(given)
  if (!parsed.success) {
    // The rules also run on the fields that did parse, so that a form shows every problem at once.
    const errors = fieldErrors(parsed.error)
    const broken = new Set(errors.map((error) => error.path.split('.')[0]))
    const sound = Object.fromEntries(Object.entries(given).filter(([name]) => !broken.has(name)))
    const more = kind.rules(checkPatch(kind, sound).inputs ?? {}, 'create')
    return { errors: [...errors, ...more.filter((error) => !broken.has(error.path.split('.')[0]))] }
  }
  const errors = kind.rules(parsed.data, 'create')
  return errors.length > 0 ? { errors } : { inputs: parsed.data }
}

/** Checks the fields that an update changes. `null` resets a field, and stays in the result. */
export function checkPatch(kind: Kind, raw: Inputs): Checked {
  const inputs: Inputs = {}
  const errors: FieldError[] = []
  for (const [name, value] of Object.entries(raw)) {
    const target = kind.inputFields.find((each) => each.name === name)
    if (value === undefined) continue
    if (!target) errors.push({ path: name, message: `There is no field named ${name}.` })
    else if (value === null && !target.required) inputs[name] = null
    else {
      const parsed = (kind.inputs.shape[name] as z.ZodType).safeParse(
        (target.opaque ? value : withoutNulls(value)) ?? undefined,
      )
      if (parsed.success) inputs[name] = parsed.data
      else errors.push(...fieldErrors(parsed.error, [name]))
    }
  }
  return errors.length > 0 ? { errors } : { inputs }
}

/** The other half of a pair such as flavorId and flavorName. */
export function twinOf(fields: Field[], name: string): string | undefined {
  return (
    fields.find((each) => each.name === name)?.nameOf ?? fields.find((each) => each.nameOf === name)?.name
  )
}

/** Lays a patch over inputs: `null` removes a field, and naming one of a pair drops the other, as it does what it excludes. */
export function applyPatch(kind: Kind, base: Inputs, patch: Inputs): Inputs {
  const excluded = (name: string) =>
    kind.inputFields.flatMap((each) =>
      each.name === name ? (each.excludes ?? []) : each.excludes?.includes(name) ? each.name : [],
    )
  const displaced = new Set(
    Object.entries(patch).flatMap(([name, value]) => [
      twinOf(kind.inputFields, name),
      ...(isEmpty(value) ? [] : excluded(name)),
    ]),
  )
  const kept = Object.entries(base).filter(([name]) => !displaced.has(name))
  const merged = { ...Object.fromEntries(kept), ...patch }
  return Object.fromEntries(
    Object.entries(merged).filter(([, value]) => value !== null && value !== undefined),
  )
}
