import { type Field, formatAmount, isEmpty } from '@sextant/resources'
import { useWatch } from 'react-hook-form'

import { nameOf } from '../util/words.ts'
import { strayName, useReferenced } from '../values/RefName.tsx'
import { type Inherited, useInherited } from '../values/use-inherited.ts'

function useParentValue(siblings: Field[], prefix: string, field: Field) {
  const parentId: unknown = useWatch({ name: prefix + (field.inherits?.via ?? field.name) })
  return useInherited(siblings, field, field.inherits && parentId)
}

function usePlaceholder({ ref, placeholder }: Field, inherited?: Inherited): string | undefined {
  const id = ref && typeof inherited?.value === 'string' ? inherited.value : ''
  const { row, pending } = useReferenced(ref?.kind ?? '', id)
  if (!inherited || pending) return placeholder
  const { from, value } = inherited
  if (isEmpty(value)) return `None in the ${from}`
  if (ref) return `${row ? nameOf(ref.kind, row) : strayName(ref.kind, id)}, from the ${from}`
  if (typeof value === 'boolean') return `${value ? 'Yes' : 'No'}, from the ${from}`
  return typeof value === 'number' ? `${formatAmount(value)}, from the ${from}` : placeholder
}

/** The field with its parent's value as placeholder, and its choices narrowed to what it must lie `within`. */
export function useInheritance(siblings: Field[], prefix: string, field: Field) {
  const inherited = useParentValue(siblings, prefix, field)
  const placeholder = usePlaceholder(field, inherited)

  const { within, ref } = field
  const outer = siblings.find((each) => each.name === within?.sibling) ?? field
  const chosen: unknown = useWatch({ name: prefix + outer.name })
  const outerInherited = useParentValue(siblings, prefix, outer)
  const container = isEmpty(chosen) ? outerInherited?.value : chosen
  const narrowed =
    within && ref && typeof container === 'string'
      ? { ...ref, where: { ...ref.where, [within.field]: container } }
      : ref
  return { inherited, field: { ...field, placeholder, ref: narrowed } }
}
