import type { Field } from '@sextant/resources'
import { useQuery } from '@tanstack/react-query'

import { apiQuery } from '../api/queries.ts'
import { useScope } from '../hooks/use-scope.ts'

export interface Inherited {
  /** What the parent is to this resource, as written inside a sentence: “template”. */
  from: string
  value: unknown
}

/** What a field takes from its parent when it is left out. Undefined until the parent is known. */
export function useInherited(fields: Field[], { inherits }: Field, parentId: unknown): Inherited | undefined {
  const { scope } = useScope()
  const via = fields.find((each) => each.name === inherits?.via)
  const id = typeof parentId === 'string' ? parentId : ''
  const { data } = useQuery({
    ...apiQuery('getResource', { ...scope, kind: via?.ref?.kind ?? '', id }),
    enabled: via !== undefined && id !== '',
    staleTime: 60_000,
  })
  if (!inherits || !via || !data) return undefined
  return { from: via.label.toLowerCase(), value: { ...data.inputs, ...data.outputs }[inherits.field] }
}
