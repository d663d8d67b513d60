import { fieldsCalled, type Kind } from '@sextant/resources'
import { useNavigate, useSearch } from '@tanstack/react-router'
import { useEffect, useEffectEvent, useState } from 'react'

import { useScope } from '../../hooks/use-scope.ts'
import { links, type ListSearch, SCOPE_PATH } from '../../links.ts'

/** A new address renders every link again, so it waits for a pause in the typing. The rows do not. */
const PAUSE_MS = 400

/** The search, sort and columns of a list, which live in its address. */
export function useListSearch(kind: Kind) {
  const { scope } = useScope()
  const navigate = useNavigate()
  const { q: written = '', sort: asked, columns } = useSearch({ from: `${SCOPE_PATH}/$kind` })
  // A link may be older than the field that it sorts by.
  const sort = asked && fieldsCalled(kind, asked.replace(/^-/, '')).length > 0 ? asked : undefined
  const [typed, type] = useState<string>()
  if (typed === written) type(undefined)
  const q = (typed ?? written) || undefined

  function show(search: ListSearch, replace = false) {
    const link = links.list(scope, kind.name)
    void navigate({
      ...link,
      search: (present) => ({ ...present, cursor: undefined, q, ...search }),
      replace,
      resetScroll: false,
    })
  }
  function write() {
    if (typed !== undefined) show({}, true)
  }
  const onPause = useEffectEvent(write)
  useEffect(() => {
    const timer = setTimeout(onPause, PAUSE_MS)
    return () => clearTimeout(timer)
  }, [typed])

  return { q, sort, columns, type, write, show }
}
