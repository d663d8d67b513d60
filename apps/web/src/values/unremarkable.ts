import { type Field, isEmpty, isObject, isSecret } from '@sextant/resources'

/** Whether a value says nothing: it is empty or the default, or a block of such values. */
export function isUnremarkable({ shape, default: usual }: Field, value: unknown): boolean {
  if (isEmpty(value) || value === usual) return true
  if (shape.type !== 'object' || !isObject(value) || isSecret(value)) return false
  return shape.fields.every((each) => isUnremarkable(each, value[each.name]))
}
