import { findKind } from '@sextant/resources'
import { useParams } from '@tanstack/react-router'
import { useEffect, useState } from 'react'

import { isGone, queryClient, resourceQuery, type Scope } from '../api/queries.ts'
import { useScope } from '../hooks/use-scope.ts'
import type { Subject } from './entry.ts'

const RECENT = 4

const stateOf = (scope: Scope, kind: string, id: string) =>
  queryClient.getQueryState(resourceQuery(scope, kind, id).queryKey)

function subjectOf(scope: Scope, name = '', id = ''): Subject | undefined {
  const [kind, state] = [findKind(name), stateOf(scope, name, id)]
  if (!kind || !state?.data || isGone(state)) return undefined
  const { inputs, outputs, ...identity } = state.data
  return { kind, row: { ...inputs, ...outputs, ...identity } }
}

export interface Visits {
  present?: Subject
  recent: Subject[]
}

/** Gives the page's own resource and those before it. They are not stored, and go with the scope's shell. */
export function useVisits(): () => Visits {
  const { scope } = useScope()
  const { kind, id } = useParams({ strict: false })
  const [left, setLeft] = useState<Subject[]>([])

  useEffect(
    () => () => {
      const subject = subjectOf(scope, kind, id)
      if (subject) setLeft((all) => [subject, ...all.filter(({ row }) => row.id !== id).slice(0, RECENT)])
    },
    [scope, kind, id],
  )

  return () => ({
    present: subjectOf(scope, kind, id),
    recent: left
      .filter(
        ({ kind: { name }, row }) =>
          row.id !== id && !isGone(stateOf(scope, name, row.id) ?? { error: null }),
      )
      .slice(0, RECENT),
  })
}
