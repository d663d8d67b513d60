import { type Change, isObject, isRef, type Ref } from '@sextant/resources'

import { labelOf } from '../util/words.ts'

/** A copy of the value, with each `$ref` in it replaced. */
export function mapRefs(value: unknown, replace: (ref: Ref) => unknown): unknown {
  if (isRef(value)) return replace(value)
  if (Array.isArray(value)) return value.map((item) => mapRefs(item, replace))
  if (!isObject(value)) return value
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mapRefs(item, replace)]))
}

/** Shows what the same plan makes by its name, since a change's key means nothing to the reader. */
export function withRefsNamed(change: Change, all: Change[]): Change {
  const names = { ...change.names }
  function name(ref: Ref) {
    const source = all.find(({ key }) => key === ref.$ref)
    if (!source || !['id', 'name', 'address'].includes(ref.output)) return ref
    const words = `The new ${labelOf(source.kind)} ${source.name}`
    names[`${source.kind}:${words}`] = words
    return words
  }
  const fields = change.fields.map((field) => ({ ...field, to: mapRefs(field.to, name) }))
  return { ...change, fields, names }
}
