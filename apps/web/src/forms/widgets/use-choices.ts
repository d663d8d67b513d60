import { findKind, type ListQuery, type Row } from '@sextant/resources'
import { keepPreviousData, useQuery } from '@tanstack/react-query'
import { use, useEffect, useRef } from 'react'
import { useFormContext } from 'react-hook-form'

import { problemOf } from '../../api/client.ts'
import { glanceQuery } from '../../api/queries.ts'
import { useScope, whyMissing } from '../../hooks/use-scope.ts'
import { FormFacts, type WidgetProps } from '../form-facts.ts'

/** The rows that a reference field may name, searched on the server. A sole needed choice is preselected. */
export function useChoices(
  { field, name, value }: Pick<WidgetProps<unknown>, 'field' | 'name' | 'value'>,
  { q = '', ...paging }: ListQuery,
) {
  const { scope, info } = useScope()
  const { initial, prefilled } = use(FormFacts)
  const { resetField, getFieldState } = useFormContext()
  const kind = findKind(field.ref?.kind ?? '')
  if (!kind) throw new Error(`The field ${field.name} refers to no known kind.`)

  const missing = whyMissing(info, kind)
  const filters = Object.entries(field.ref?.where ?? {}).map(([key, wanted]) => `${key}:${wanted}`)
  const query = useQuery({
    ...glanceQuery(scope, kind.name, { q: [...filters, q].join(' ').trim(), ...paging }),
    placeholderData: keepPreviousData,
    // A key pasted into the wrong box must not travel as a search.
    enabled: !missing && !q.includes('PRIVATE KEY'),
  })
  const valueOf = (row: Row) => (field.ref?.by === 'name' ? row.name : row.id)

  const list = query.data
  const only =
    list?.complete && list.total === 1 && !q && !query.isPlaceholderData ? list.items[0] : undefined
  // The first row of a list already has the sole choice.
  const isLaterRow = /\.[1-9]\d*\./.test(name)
  const sole =
    only && !initial && !isLaterRow && (field.required || (field.prompt && !prefilled))
      ? valueOf(only)
      : undefined
  const offered = useRef(false)
  useEffect(() => {
    if (sole === undefined || offered.current) return
    offered.current = true
    // As a default, so that a form that nobody has touched still closes without a question.
    if (value === '' && !getFieldState(name).isDirty) resetField(name, { defaultValue: sole })
  }, [sole, value, name, resetField, getFieldState])

  return {
    kind,
    list,
    valueOf,
    problem: missing ?? (query.error ? problemOf(query.error).detail : undefined),
  }
}
