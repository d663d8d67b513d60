import { describeStatus, fieldsCalled, type Kind, optionalColumns } from '@sextant/resources'
import { useQuery } from '@tanstack/react-query'

import { glanceQuery } from '../../../api/queries.ts'
import { useScope } from '../../../hooks/use-scope.ts'
import { strayName } from '../../../values/RefName.tsx'
import { canFollow, type Draft } from './complete.ts'
import { filterWords } from './words.ts'

export interface Choice {
  value: string
  label: string
  /** A field's label, or how many rows have a value. */
  note?: string
}

function fieldOf(kind: Kind, word: string) {
  const names = fieldsCalled(kind, word)
  return optionalColumns(kind).find(({ name }) => names.includes(name))
}

/** What could complete a term. Values are counted once for a field, and narrowed here as they are typed. */
export function useChoices(kind: Kind, draft: Draft): Choice[] {
  const { scope } = useScope()
  const { before, field, partial } = draft
  const { data } = useQuery({
    ...glanceQuery(scope, kind.name, { q: before.trim() || undefined, facets: field, limit: 1 }),
    enabled: Boolean(field),
  })
  const ref = field ? fieldOf(kind, field)?.ref : undefined
  const target = ref?.by === 'name' ? undefined : ref?.kind
  const { data: targets } = useQuery({
    ...glanceQuery(scope, target ?? kind.name, { limit: 1000 }),
    enabled: Boolean(target),
  })

  if (!field) {
    return filterWords(kind)
      .filter((word) => word.toLowerCase().startsWith(partial))
      .map((word) => ({ value: word, label: `${word}:`, note: fieldOf(kind, word)?.label }))
  }
  function spell(value: string) {
    if (field?.toLowerCase() === 'status') return { value, label: describeStatus(value).label }
    if (!target) return { value, label: value }
    const name = targets?.items.find(({ id }) => id === value)?.name
    // A search takes the name too, which reads better where it is the only one.
    const unique = name && targets?.items.filter((each) => each.name === name).length === 1
    return { value: unique ? name : value, label: name || strayName(target, value) }
  }
  const choices = (data?.facets?.[field] ?? [])
    .map(({ value, count }) => ({ ...spell(value), note: count.toLocaleString('en') }))
    .filter(
      ({ value, label }) =>
        canFollow(draft, value) &&
        (label.toLowerCase().includes(partial) || value.toLowerCase().startsWith(partial)),
    )
  // A term that is whole needs no help, and the list would hide the rows that it finds.
  return choices.length === 1 && choices[0]?.value.toLowerCase() === partial ? [] : choices
}
