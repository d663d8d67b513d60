import type { Kind, ResourceList } from '@sextant/resources'
import { useQuery } from '@tanstack/react-query'
import { useState } from 'react'

import { useScope } from '../../hooks/use-scope.ts'
import { pageQuery, type View } from './page-query.ts'

/** The start of a list, and the view that it answers. */
export interface Answer {
  view: View
  list: ResourceList
}

/** Asks for one view at a time, and then for the latest. The last answer stays until the next has come. */
export function useFirstWindow(kind: Kind, wanted: View) {
  const { scope } = useScope()
  const [view, setView] = useState(wanted)
  const query = useQuery(pageQuery(scope, kind, view))
  const [answer, setAnswer] = useState<Answer>()

  if (query.data && (query.data !== answer?.list || view !== answer.view))
    setAnswer({ view, list: query.data })
  if (!query.isLoading && (wanted.q !== view.q || wanted.sort !== view.sort)) setView(wanted)
  return { query, answer: query.isLoadingError ? undefined : answer }
}
