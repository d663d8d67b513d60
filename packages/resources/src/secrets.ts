import { type Field, nestedFields } from './field.ts'
import { type Inputs, isObject, isRef, isSecret, SECRET } from './values.ts'

/** A secret that no declaration foresees is stored with its value inside its mask. */
function withoutSealed(value: unknown): unknown {
  if (isSecret(value)) return SECRET
  if (!isObject(value) || isRef(value)) return value
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, isSecret(item) ? SECRET : item]))
}

/** A field's value with its secrets hidden. `isAuthor`: the reader is the user who entered it. */
export function maskValue(target: Field, value: unknown, isAuthor: boolean): unknown {
  if (value === null || value === undefined) return value
  if (target.secret === 'always' || (target.secret === 'author' && !isAuthor)) return SECRET
  const inner = nestedFields(target.shape)
  const maskBlock = (block: unknown) => (isObject(block) ? maskSecrets(inner, block, () => isAuthor) : block)
  if (inner.length === 0) return withoutSealed(value)
  return Array.isArray(value) ? value.map(maskBlock) : maskBlock(value)
}

export function maskSecrets(fields: Field[], inputs: Inputs, isAuthor: (name: string) => boolean): Inputs {
  return Object.fromEntries(
    Object.entries(inputs).map(([name, value]) => {
      const target = fields.find((each) => each.name === name)
      return [name, target ? maskValue(target, value, isAuthor(name)) : value]
    }),
  )
}

/** Puts the stored value back wherever a caller sent `{"$secret":true}`. */
export function restoreSecrets(value: unknown, stored: unknown): unknown {
  if (isSecret(value)) return stored
  if (Array.isArray(value))
    return value.map((item, index) => restoreSecrets(item, Array.isArray(stored) ? stored[index] : undefined))
  if (!isObject(value)) return value
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [
      key,
      restoreSecrets(item, isObject(stored) ? stored[key] : undefined),
    ]),
  )
}
