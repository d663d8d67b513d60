import { capitalize, type Field, filterOf } from '@sextant/resources'
import { useQuery } from '@tanstack/react-query'

import { glanceQuery } from '../api/queries.ts'
import { useScope } from '../hooks/use-scope.ts'
import type { ControlProps } from '../ui/Labelled.tsx'

/** The control for one argument of an action. `except`: the value that the resource has already. */
export function Argument({ field, except, ...control }: ControlProps & { field: Field; except?: unknown }) {
  const { name, shape, ref, placeholder } = field
  const { scope } = useScope()
  const q = Object.entries(ref?.where ?? {}).map(([key, value]) => filterOf(key, String(value)))
  const listed = useQuery({
    ...glanceQuery(scope, ref?.kind ?? '', { q: q.join(' '), limit: 1000 }),
    enabled: ref !== undefined,
  })
  const shared = { ...control, name, className: 'control' }
  const options =
    shape.type === 'enum'
      ? shape.options.map((id) => ({ id, name: capitalize(id) }))
      : ref && !listed.isError && (listed.data?.items ?? []).filter(({ id }) => id !== except)
  if (!options) return <input {...shared} placeholder={placeholder} autoComplete="off" />
  return (
    <select {...shared}>
      {!field.required && <option value="">{placeholder}</option>}
      {options.map((option) => (
        <option key={option.id} value={option.id}>
          {option.name}
        </option>
      ))}
    </select>
  )
}
