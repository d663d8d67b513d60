/** Turns names, ids and `$ref`s in inputs into what the cloud takes. */
import {
  type Field,
  type FieldError,
  type Inputs,
  isObject,
  isRef,
  type Kind,
  nestedFields,
  type Ref,
  refOf,
} from '@sextant/resources'

import { type Pending, withValueAt } from '../deferred.ts'
import { driverOf } from '../drivers/registry.ts'
import { invalid } from '../problem.ts'
import type { Finder } from './finder.ts'

export interface Use {
  kind: Kind
  /** A name, an id or a `$ref`. */
  value: unknown
  path: string
}

/** Every place in some inputs that refers to another resource. */
export function usesIn(fields: Field[], inputs: Inputs, under = ''): Use[] {
  return fields.flatMap((target) => {
    const [value, ref, inner] = [
      inputs[target.name],
      refOf(fields, target, inputs),
      nestedFields(target.shape),
    ]
    const items: [unknown, string][] = Array.isArray(value)
      ? value.map((item, index) => [item, `${under}${target.name}.${index}`])
      : [[value, under + target.name]]
    return items.flatMap(([item, path]) => {
      if (item === undefined || item === null) return []
      if (ref) return [{ kind: driverOf(ref.kind).kind, value: item, path }]
      return isObject(item) ? usesIn(inner, item, `${path}.`) : []
    })
  })
}

/** A copy, with each reference replaced. */
export function withUses(fields: Field[], inputs: Inputs, replace: (use: Use) => unknown): Inputs {
  return usesIn(fields, inputs).reduce<unknown>(
    (all, use) => withValueAt(all, use.path.split('.'), replace(use)),
    inputs,
  ) as Inputs
}

/** Of each pair that has both halves, only the id: the name may have changed since. */
export function withoutNames(fields: Field[], inputs: Inputs): Inputs {
  const entries = Object.entries(inputs).flatMap(([name, value]): [string, unknown][] => {
    const target = fields.find((each) => each.name === name)
    if (target?.nameOf && inputs[target.nameOf] !== undefined) return []
    const inner = target ? nestedFields(target.shape) : []
    const block = (item: unknown) => (inner.length > 0 && isObject(item) ? withoutNames(inner, item) : item)
    return [[name, Array.isArray(value) ? value.map(block) : block(value)]]
  })
  return Object.fromEntries(entries)
}

/** What a field takes. */
export interface Wants {
  kind: Kind
  by: 'id' | 'name'
}

interface Sources {
  finder: Finder
  /** The value of a `$ref`, or a placeholder while it is not known. */
  outputOf(this: void, ref: Ref, wants: Wants): Promise<string | Pending>
}

export interface Resolution {
  /** As written, but with `$ref`s replaced. */
  inputs: Inputs
  /** With ids. Of a pair, both halves are filled in. */
  resolved: Inputs
  warnings: string[]
}

interface Target {
  written: unknown
  id: unknown
  name: unknown
}

export async function resolveInputs(
  kind: Kind,
  given: Inputs,
  { finder, outputOf }: Sources,
): Promise<Resolution> {
  const errors: FieldError[] = []
  const warnings: string[] = []

  async function target(wants: Wants, value: unknown, prefer: 'id' | 'name', path: string): Promise<Target> {
    const of = wants.kind
    const written = isRef(value) ? await outputOf(value, wants) : value
    const matches = typeof written === 'string' ? await finder.match(of, written, prefer) : undefined
    if (matches?.length === 0)
      errors.push({ path, message: `There is no ${of.label} with the name or id “${String(written)}”.` })
    if (matches && matches.length > 1) {
      const both = matches.map(({ name, id }) => `${name} (${id})`).join(', ')
      errors.push({
        path,
        message: `${matches.length} ${of.plural} are named “${String(written)}”: ${both}. Use an id.`,
      })
    }
    return { written, id: matches?.[0]?.id ?? written, name: matches?.[0]?.name ?? written }
  }

  async function block(
    fields: Field[],
    values: Inputs,
    under: string,
  ): Promise<Omit<Resolution, 'warnings'>> {
    const inputs: Inputs = { ...values }
    const resolved: Inputs = { ...values }
    const resolveField = async (each: Field): Promise<void> => {
      const [value, ref, inner] = [values[each.name], refOf(fields, each, values), nestedFields(each.shape)]
      const idField = each.nameOf ?? each.name
      // Of a pair, the id wins.
      if (value === undefined || (each.nameOf && (values[idField] ?? undefined) !== undefined)) return
      if (value === null) return void (resolved[idField] = null)

      const items: unknown[] = Array.isArray(value) ? value : [value]
      const at = (index: number) => under + each.name + (Array.isArray(value) ? `.${index}` : '')
      const shaped = (all: unknown[]) => (Array.isArray(value) ? all : all[0])
      if (ref) {
        const of = { kind: driverOf(ref.kind).kind, by: ref.by ?? 'id' } as const
        const prefer = each.nameOf || ref.by ? 'name' : 'id'
        const targets = await Promise.all(items.map((item, index) => target(of, item, prefer, at(index))))
        inputs[each.name] = shaped(targets.map(({ written }) => written))
        resolved[idField] = shaped(targets.map((one) => one[ref.by ?? 'id']))
        const nameField = fields.find((other) => other.nameOf === idField)?.name
        if (!nameField) return
        resolved[nameField] = shaped(targets.map(({ name }) => name))
        if (nameField === each.name) return
        const [said, found] = [values[nameField], resolved[nameField]].map((names) =>
          JSON.stringify([names].flat()).toLowerCase(),
        )
        if (values[nameField] && said !== found)
          warnings.push(`${under}${nameField} is ignored, because ${idField} names something else.`)
        delete inputs[nameField]
      } else if (inner.length > 0) {
        const blocks = await Promise.all(
          items.map((item, index) => block(inner, isObject(item) ? item : {}, `${at(index)}.`)),
        )
        inputs[each.name] = shaped(blocks.map((one) => one.inputs))
        resolved[each.name] = shaped(blocks.map((one) => one.resolved))
      }
    }
    await Promise.all(fields.map(resolveField))
    return { inputs, resolved }
  }

  const result = await block(kind.inputFields, given, '')
  if (errors.length > 0) throw invalid(...errors.toSorted((a, b) => a.path.localeCompare(b.path)))
  return { ...result, warnings }
}
