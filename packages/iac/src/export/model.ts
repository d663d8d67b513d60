/** A program in the provider's terms, and in no language yet. */

export type Value =
  | { type: 'literal'; value: string | number | boolean }
  | { type: 'list'; items: Value[] }
  /** The keys of a map are the user's, and those of a block are the provider's. */
  | { type: 'map' | 'block'; properties: Property[] }
  | { type: 'use'; of: Declared; attribute?: string }

export interface Property {
  name: string
  value: Value
  remark?: string
}

/** Anything with a name of its own in the program. */
export interface Declared {
  role: 'resource' | 'lookup' | 'secret'
  /** Lower-case letters and digits. No two names are the same, however their words are joined. */
  words: string[]
  /** Empty for a secret. */
  provider: { pulumi: string; terraform: string }
  properties: Property[]
  notes: string[]
  ignored: string[]
  importId?: string
  protect?: boolean
}

export interface Model {
  name: string
  region: string
  notes: string[]
  /** Each comes after all that it uses. */
  declared: Declared[]
}

export type Tool = 'terraform' | 'pulumi'

export const WHY_IGNORED = 'An import does not read these back. Take one off the list before you change it.'

function usesOf(value: Value): Declared[] {
  if (value.type === 'literal') return []
  if (value.type === 'use') return [value.of]
  return (value.type === 'list' ? value.items : value.properties.map((each) => each.value)).flatMap(usesOf)
}

export function inOrderOfUse(all: Declared[]): Declared[] {
  const seen = new Set<Declared>()
  const visit = (each: Declared): Declared[] => {
    if (seen.has(each)) return []
    seen.add(each)
    return [...each.properties.flatMap(({ value }) => usesOf(value)).flatMap(visit), each]
  }
  return all.flatMap(visit)
}

const literal = (value: string | boolean): Value => ({ type: 'literal', value })

/** Pulumi's resource options. */
export function optionsOf({ importId, protect, ignored }: Declared): Property[] {
  const ignoring: Value = { type: 'list', items: ignored.map(literal) }
  return [
    ...(importId === undefined ? [] : [{ name: 'import', value: literal(importId) }]),
    ...(protect ? [{ name: 'protect', value: literal(true) }] : []),
    ...(ignored.length > 0 ? [{ name: 'ignoreChanges', value: ignoring }] : []),
  ]
}
