/** One resource's inputs as the provider's properties, by their declarations. */
import {
  type Field,
  type Inputs,
  isEmpty,
  isObject,
  isRef,
  isSecret,
  nestedFields,
  refOf,
} from '@sextant/resources'

import type { Declared, Property, Value } from './model.ts'
import type { Quirks } from './quirks.ts'
import type { Target } from './snapshot.ts'

export interface Meaning {
  /** Set when it is part of the program. */
  use?: (attribute: string) => Value
  target?: Target | null
}

export interface Surroundings {
  quirks: Quirks
  /** The tool's name for an input. */
  spell(this: void, path: string): string
  meaningOf(this: void, kind: string, value: unknown): Meaning
  secret(this: void, path: string[]): Declared
  /** In place of a value. */
  note(this: void, text: string): undefined
}

/** How the provider is to be given a reference. */
type Spelling = 'id' | 'name' | 'uniqueName' | 'held'

const itemsOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : [value])

function shapedLike(given: unknown, items: Value[]): Value {
  return Array.isArray(given) || !items[0] ? { type: 'list', items } : items[0]
}

export function plain(value: unknown, path: string[], around: Surroundings): Value {
  if (isSecret(value)) return { type: 'use', of: around.secret(path) }
  if (Array.isArray(value)) return { type: 'list', items: value.map((item) => plain(item, path, around)) }
  if (!isObject(value)) return { type: 'literal', value: (value ?? '') as string | number | boolean }
  const entries = Object.entries(value).filter(([, item]) => item !== undefined && item !== null)
  return {
    type: 'map',
    properties: entries.map(([name, item]) => ({ name, value: plain(item, [...path, name], around) })),
  }
}

function wayTo(target: Meaning['target'], given: unknown, as: Spelling): 'id' | 'name' {
  if (as === 'held') return target && target.id !== given ? 'name' : 'id'
  if (as === 'uniqueName') return target?.unique === false ? 'id' : 'name'
  return as
}

/** What a field refers to. */
export function referring(
  kind: string,
  given: unknown,
  around: Surroundings,
  as: Spelling,
): Pick<Property, 'value' | 'remark'> {
  const remarks: string[] = []
  const items = itemsOf(given).map((item): Value => {
    const { use, target } = around.meaningOf(kind, item)
    const by = wayTo(target, item, as)
    if (isRef(item)) {
      if (!use) remarks.push(`No change has the key ${item.$ref}`)
      return use?.(item.output && item.output !== 'id' ? item.output : by) ?? plain('', [], around)
    }
    if (use) return use(by)
    if (target === null) remarks.push('Not found here')
    else if (target?.name && by === 'id' && target.name !== target.id) remarks.push(target.name)
    return plain(target?.[by] ?? item, [], around)
  })
  return { value: shapedLike(given, items), remark: remarks.join(', ') || undefined }
}

/** Of a pair such as flavorId and flavorName, the half that reads better. */
function ofPair(ids: Field, names: Field, values: Inputs, path: string, around: Surroundings) {
  const given = [values[ids.name], values[names.name]].find((each) => !isEmpty(each))
  if (given === undefined) return undefined
  const kind = ids.ref?.kind ?? ''
  const hasGoodName = (item: unknown) => {
    const { use, target } = around.meaningOf(kind, item)
    return !use && !isRef(item) && (target ? target.unique === true : given !== values[ids.name])
  }
  const byName = around.quirks.lacks?.includes(path) || itemsOf(given).every(hasGoodName)
  return { field: byName ? names : ids, ...referring(kind, given, around, byName ? 'uniqueName' : 'id') }
}

/** Of inputs that exclude each other, the cloud may tell both. One that it cannot tell, or that the program makes, wins. */
function withoutClashes(fields: Field[], values: Inputs, { meaningOf }: Surroundings): Inputs {
  const losers = fields.flatMap(({ name, nameOf, excludes = [], unreadable, ref }) => {
    if (nameOf || isEmpty(values[name]) || excludes.every((other) => isEmpty(values[other]))) return []
    return unreadable || (ref && meaningOf(ref.kind, values[name]).use) ? excludes : name
  })
  return Object.fromEntries(Object.entries(values).filter(([name]) => !losers.includes(name)))
}

function describe(value: unknown): string {
  if (typeof value !== 'object') return ` (${JSON.stringify(value)})`
  const names = Array.isArray(value)
    ? value.filter((each) => typeof each === 'string')
    : Object.keys(value ?? {})
  return names.length > 0 && !isSecret(value) ? ` (${names.join(', ')})` : ''
}

/** `input` is the declaration's name for each. */
export function propertiesOf(
  fields: Field[],
  given: Inputs,
  around: Surroundings,
  under: string[] = [],
): (Property & { input: string })[] {
  const { quirks, spell, note } = around
  const values = withoutClashes(fields, given, around)
  const pathOf = ({ name }: Field) => [...under, name].join('.')

  function valueOf(field: Field): (Pick<Property, 'value' | 'remark'> & { field?: Field }) | undefined {
    const path = pathOf(field)
    const twin = fields.find((each) => each.nameOf === field.name)
    if (twin) return ofPair(field, twin, values, path, around)
    const isStated = quirks.stated?.includes(path)
    const value = values[field.name] ?? (isStated ? field.default : undefined)
    if (isStated && isEmpty(value) && field.shape.type === 'list') return { value: plain([], [], around) }
    const isBlank = isEmpty(value) && !(field.required && value === '' && under.length > 0)
    if (field.nameOf || isBlank || (value === field.default && !isStated)) return undefined
    if (quirks.lacks?.includes(path)) return note(`The provider has no ${path}${describe(value)}.`)

    const ref = refOf(fields, field, values)
    if (ref)
      return referring(ref.kind, value, around, ref.by ?? (quirks.held?.includes(path) ? 'held' : 'id'))
    const inner = nestedFields(field.shape)
    if (inner.length === 0)
      return {
        value: plain(quirks.listed?.includes(path) ? [value].flat() : value, [...under, field.name], around),
      }
    if (isSecret(value)) return note(`Only the user who entered ${path} can export it.`)
    const type = quirks.maps?.includes(path) ? 'map' : 'block'
    const blocks = itemsOf(value)
      .filter(isObject)
      .map((item) => propertiesOf(inner, item, around, [...under, field.name]))
      .filter((properties) => properties.length > 0)
      .map((properties): Value => ({ type, properties }))
    return blocks.length > 0
      ? { value: shapedLike(field.shape.type === 'list' ? [] : value, blocks) }
      : undefined
  }

  return fields.flatMap((each) => {
    const { field = each, value, remark } = valueOf(each) ?? {}
    const name = quirks.maps?.includes(under.join('.')) ? field.name : spell(pathOf(field))
    return value ? [{ input: field.name, name, value, remark }] : []
  })
}
