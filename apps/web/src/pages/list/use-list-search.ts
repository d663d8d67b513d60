import { fieldsCalled, type Kind } from '@sextant/resources'
import { useNavigate, useSearch } from '@tanstack/react-router'
import { useEffect, useEffectEvent, useState } from 'react'

import { useScope } from '../../hooks/use-scope.ts'
import { links, type ListSearch, SCOPE_PATH } from '../../links.ts'

/** A new address renders every link again, so it waits for a pause in the typing. The rows do not. */
const PAUSE_MS = 400
/** The same after a click on a heading, which Back may soon follow. */
const SORT_PAUSE_MS = 200

/** The search, sort and columns of a list, which live in its address. */
export function useListSearch(kind: Kind) {
  const { scope } = useScope()
  const navigate = useNavigate()
  const { q: written = '', sort: asked, columns } = useSearch({ from: `${SCOPE_PATH}/$kind` })
  const [clicked, sortBy] = useState<string>()
  if (clicked !== undefined && clicked === asked) sortBy(undefined)
  // A link may be older than the field that it sorts by.
  const sort =
    clicked ?? (asked && fieldsCalled(kind, asked.replace(/^-/, '')).length > 0 ? asked : undefined)
  const [typed, type] = useState<string>()
  if (typed === written) type(undefined)
  const q = (typed ?? written) || undefined

  function show(search: ListSearch, replace = false) {
    const link = links.list(scope, kind.name)
    void navigate({
      ...link,
      search: (present) => ({ ...present, cursor: undefined, q, sort, ...search }),
      replace,
      resetScroll: false,
    })
  }
  function write() {
    if (typed !== undefined || clicked !== undefined) show({}, clicked === undefined)
  }
  const onPause = useEffectEvent(write)
  useEffect(() => {
    const timer = setTimeout(onPause, clicked === undefined ? PAUSE_MS : SORT_PAUSE_MS)
    return () => clearTimeout(timer)
  }, [typed, clicked])

  return { q, sort, columns, type, sortBy, write, show }
}
