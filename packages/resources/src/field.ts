import { z } from 'zod'

/** What changing a field does to its resource, mildest first. */
export const FIELD_EFFECTS = ['local', 'inPlace', 'resize', 'rebuild', 'replace'] as const
export type FieldEffect = (typeof FIELD_EFFECTS)[number]

export const SERVICES = [
  'identity',
  'compute',
  'network',
  'image',
  'volume',
  'orchestration',
  'containerInfra',
] as const
export type Service = (typeof SERVICES)[number]

export interface FieldMeta {
  label: string
  help?: string
  placeholder?: string
  unit?: 'MiB' | 'GiB' | 'bytes' | 'minutes' | '%'
  /** The folded part of the form that holds the field. The common fields have none. */
  section?: string
  /** Every top-level input has one. */
  effect?: FieldEffect
  /** The value, or each item of a list, names a resource: by id, unless `by` says otherwise. */
  ref?: { kind: string; by?: 'name'; where?: Record<string, string | boolean> }
  /** Only resources whose `field` holds what this sibling refers to, as a subnet lies in a network. */
  within?: { sibling: string; field: string }
  /** In place of `ref`: the sibling field whose value is the name of the kind referred to. */
  refBy?: string
  /** The field is the by-name spelling of this sibling. Forms show the sibling alone. */
  nameOf?: string
  /** Siblings that cannot be given along with this one. Setting either side clears the other. */
  excludes?: string[]
  /** `author`: hidden from everyone but the user who entered it. */
  secret?: 'always' | 'author'
  /** The range of the kind's service's microversions that can take the field. */
  needs?: { min?: string; max?: string }
  /** What the cloud uses when the field is left out, and so what resetting it restores. */
  default?: string | number | boolean
  /** The number that stands for having no limit. */
  noLimit?: number
  /** The output is how much is used of the limit that this input sets. A list shows the two as a meter. */
  outOf?: string
  /** Who picks a value when the field is left out. Resetting such a field only stops tracking it. */
  chosenBy?: 'cloud' | 'template'
  /** Left out, it takes the value of `field` of the resource that the sibling `via` refers to. */
  inherits?: { via: string; field: string }
  /** What a form for a new resource starts with, where that differs from what a script gets. */
  startsAs?: string | boolean
  /** The cloud never tells the value again, so only tracked state knows it. */
  unreadable?: true
  /** Others may add keys or items of their own, which are neither drift nor ours to remove. */
  shared?: true
  /** It holds any JSON, in which a null is a value. */
  opaque?: true
  /** The order of a list means nothing. */
  unordered?: true
  /** A block means only what it says: a field that it leaves out is unset, not the cloud's to fill in. */
  exact?: true
  /** The form asks for a value although a script may leave it out, or name it through `nameOf`. */
  prompt?: true
  /** The form offers to make what it refers to, in the same plan. */
  makeable?: true
  /** A richer control than the value's type suggests. */
  widget?: 'flavor' | 'publicKey' | 'code' | 'password' | 'rules' | 'labels'
  /** The detail page leaves it out of its properties, since another part of the page tells it. */
  unlisted?: true
  /** A richer display than the value's type suggests. */
  format?: 'time' | 'code' | 'status' | 'addresses' | 'rule' | 'usage' | 'capacity' | 'source'
}

export type Shape =
  | { type: 'string' | 'number' | 'boolean' | 'map' }
  | { type: 'enum'; options: string[] }
  | { type: 'list'; item: Shape; max?: number }
  | { type: 'object'; fields: Field[] }

/** A field as forms, tables and the diff see it, so that none of them reads zod's internals. */
export interface Field extends FieldMeta {
  name: string
  required: boolean
  shape: Shape
}

const metadata = new WeakMap<z.core.$ZodType, FieldMeta>()

export function field<T extends z.ZodType>(schema: T, meta: FieldMeta): T {
  // A copy, so that two fields can start from the same schema.
  const copy = schema.clone()
  metadata.set(copy, meta)
  return copy
}

export function metaOf(schema: z.core.$ZodType): FieldMeta | undefined {
  return metadata.get(schema)
}

export function fieldsOf(object: z.ZodObject): Field[] {
  return Object.entries<z.ZodType>(object.shape).map(([name, schema]) => {
    const meta = metaOf(schema)
    if (!meta) throw new Error(`The field ${name} is not declared with field().`)
    return { ...meta, name, required: !(schema instanceof z.ZodOptional), shape: shapeOf(schema) }
  })
}

function shapeOf(schema: z.core.$ZodType): Shape {
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodNullable) return shapeOf(schema.unwrap())
  if (schema instanceof z.ZodPipe) return shapeOf(schema.out)
  if (schema instanceof z.ZodNumber) return { type: 'number' }
  if (schema instanceof z.ZodBoolean) return { type: 'boolean' }
  if (schema instanceof z.ZodRecord) return { type: 'map' }
  if (schema instanceof z.ZodEnum) return { type: 'enum', options: schema.options.map(String) }
  if (schema instanceof z.ZodArray) {
    const limit = schema.def.checks?.find((check) => check instanceof z.core.$ZodCheckMaxLength)
    return { type: 'list', item: shapeOf(schema.element), max: limit?._zod.def.maximum }
  }
  if (schema instanceof z.ZodObject) return { type: 'object', fields: fieldsOf(schema) }
  return { type: 'string' }
}

/** The fields of a nested block, or of each block in a list. */
export function nestedFields(shape: Shape): Field[] {
  if (shape.type === 'list') return nestedFields(shape.item)
  return shape.type === 'object' ? shape.fields : []
}
