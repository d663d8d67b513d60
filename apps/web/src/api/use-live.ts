import { MOST_SHOWN, type PageEvent, type Watch } from '@sextant/resources'
import { focusManager } from '@tanstack/react-query'
import { useEffect, useState } from 'react'

import {
  keyOfRead,
  queryClient,
  refresh,
  refreshRead,
  reportSignedOut,
  type Scope,
  storeOperation,
} from './queries.ts'
import type { News } from './stream.ts'
import { Tabs } from './tabs.ts'

/** Lets the queries of a new page mount before the stream is reopened for them. */
const SETTLE_MS = 50

/** What a watch is of, whichever rows are on screen. */
const subjectOf = ({ scope, list, read }: Watch) => JSON.stringify([scope, list?.kind, list?.q, read])

function watchesOf(scope: Scope): Watch[] {
  const watched = queryClient
    .getQueryCache()
    .getAll()
    // The query that names the rows on screen never runs, so it is not active.
    .filter((query) => query.isActive() || (query.meta?.watch?.list?.shown && query.getObserversCount() > 0))
    .flatMap((query) => query.meta?.watch ?? [])
    .map(({ list, read }) => ({
      scope,
      list: list && { ...list, shown: list.shown?.slice(0, MOST_SHOWN) },
      read,
    }))
  return [{ scope }, ...new Map(watched.map((each) => [JSON.stringify(each), each])).values()]
}

function receive(scope: Scope, { scope: about, ...event }: PageEvent) {
  if (JSON.stringify(about) !== JSON.stringify(scope)) return
  if (event.type === 'list') refresh(['listResources'], { ...scope, kind: event.kind })
  else if (event.type === 'read') refreshRead(event.key)
  else if (event.type === 'operation') storeOperation(scope, event.operation)
  else reportSignedOut()
}

/** Reads what may have changed before the stream covered it. The server answers most from memory. */
function catchUp({ scope, list, read }: Watch) {
  if (list) refresh(['listResources'], { ...scope, kind: list.kind })
  else if (read) refreshRead(keyOfRead(read))
  else refresh(['listOperations', 'getOperation', 'listTracked'], scope)
}

/** Keeps what is on screen fresh. Returns false while the event stream is broken. */
export function useLive({ cloud, projectId, region }: Scope): boolean {
  const [live, setLive] = useState(true)

  useEffect(() => {
    const scope = { cloud, projectId, region }
    let tabs: Tabs | undefined
    let watches: Watch[] = []
    let covered = new Set<string>()
    let timer: number | undefined

    function hear(news: News) {
      if (news.type === 'event') return receive(scope, news.event)
      setLive(news.type === 'open')
      if (news.type === 'broken') return undefined
      const followed = new Set(news.watches.map(subjectOf))
      const mine = new Map(watches.map((each) => [subjectOf(each), each]))
      for (const [subject, watch] of mine)
        if (followed.has(subject) && (news.afterGap || !covered.has(subject))) catchUp(watch)
      covered = new Set([...mine.keys()].filter((subject) => followed.has(subject)))
    }

    function leave() {
      tabs?.leave()
      tabs = undefined
      watches = []
      covered.clear()
    }

    function update() {
      timer = undefined
      // Nothing is read from the cloud for a hidden tab. It catches up when it is shown again.
      if (!focusManager.isFocused()) return leave()
      const next = watchesOf(scope)
      if (JSON.stringify(next) === JSON.stringify(watches)) return undefined
      watches = next
      tabs ??= new Tabs(hear)
      tabs.watch(watches)
    }

    const schedule = () => void (timer ??= window.setTimeout(update, SETTLE_MS))
    const subscriptions = [queryClient.getQueryCache().subscribe(schedule), focusManager.subscribe(schedule)]
    window.addEventListener('pagehide', leave)
    schedule()
    return () => {
      for (const unsubscribe of subscriptions) unsubscribe()
      window.removeEventListener('pagehide', leave)
      window.clearTimeout(timer)
      leave()
    }
  }, [cloud, projectId, region])

  return live
}
