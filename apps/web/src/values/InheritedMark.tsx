import { deepEqual, type Field, type Kind, type Resource } from '@sextant/resources'

import { useInherited } from './use-inherited.ts'

/** Follows an input's value, when that is its parent's. */
export function InheritedMark({ kind, resource, field }: { kind: Kind; resource: Resource; field: Field }) {
  const { inputs } = resource
  const inherited = useInherited(kind.inputFields, field, inputs[field.inherits?.via ?? ''])
  if (!inherited || !deepEqual(inherited.value, inputs[field.name])) return null
  return <span className="text-muted"> · from the {inherited.from}</span>
}
