import { useQueryClient } from '@tanstack/react-query'
import { useEffect, useState } from 'react'

import { useScope } from '../hooks/use-scope.ts'

interface Draft {
  source: string
  /** What was typed for each setting. */
  typed: Map<string, string>
}

/**
 * Outlives the page, to be edited and applied again. It may hold secrets, so it lives in the query cache:
 * in memory alone, and only until the next sign-in.
 */
export function useDraft() {
  const { scope } = useScope()
  const client = useQueryClient()
  const [draft, setDraft] = useState(
    () =>
      client.getQueryData<Draft>(['programDraft', scope]) ?? { source: '', typed: new Map<string, string>() },
  )
  useEffect(() => {
    client.setQueryDefaults(['programDraft'], { gcTime: Infinity })
    client.setQueryData(['programDraft', scope], draft)
  }, [client, scope, draft])
  return { ...draft, edit: (change: Partial<Draft>) => setDraft((now) => ({ ...now, ...change })) }
}
