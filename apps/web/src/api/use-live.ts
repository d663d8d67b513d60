import { EVENTS_PATH, type ScopeEvent, urlOf } from '@sextant/resources'
import { focusManager } from '@tanstack/react-query'
import { useEffect, useState } from 'react'

import { searchString } from './client.ts'
import { queryClient, refresh, refreshKind, reportSignedOut, type Scope, storeOperation } from './queries.ts'

/** Lets the queries of a new page mount before the stream is reopened for them. */
const SETTLE_MS = 50
const RETRY_MS = 3000

function watchedKinds(): string {
  const active = queryClient.getQueryCache().findAll({ type: 'active' })
  return [...new Set(active.flatMap((query) => query.meta?.watch ?? []))].sort().join(',')
}

function receive(scope: Scope, event: ScopeEvent) {
  if (event.type === 'list') refreshKind(scope, event.kind)
  else if (event.type === 'operation') storeOperation(scope, event.operation)
  else reportSignedOut()
}

/** Keeps what is on screen fresh, over one event stream. Returns false while the stream is broken. */
export function useLive(scope: Scope): boolean {
  const [live, setLive] = useState(true)

  useEffect(() => {
    let source: EventSource | undefined
    let connectedFor: string | undefined
    let timer: number | undefined

    function schedule(delay: number) {
      timer ??= window.setTimeout(connect, delay)
    }

    function connect() {
      timer = undefined
      // A hidden tab gives its connection back, since a browser allows only six to a host.
      const kinds = focusManager.isFocused() ? watchedKinds() : undefined
      if (kinds === connectedFor) return
      source?.close()
      connectedFor = kinds
      if (kinds === undefined) return

      source = new EventSource(urlOf(EVENTS_PATH, scope) + searchString({ kinds }))
      source.addEventListener('message', ({ data }: MessageEvent<string>) => receive(scope, JSON.parse(data)))
      source.addEventListener('open', () => {
        setLive(true)
        // The stream has no replay.
        refresh(['listOperations', 'getOperation', 'listTracked'], scope)
        for (const kind of kinds.split(',').filter(Boolean)) refreshKind(scope, kind)
      })
      source.addEventListener('error', () => {
        setLive(false)
        if (source?.readyState !== EventSource.CLOSED) return
        // It was refused, and will neither retry nor say why. A plain request finds out if the login ended.
        refresh(['getScope'], scope)
        connectedFor = undefined
        schedule(RETRY_MS)
      })
    }

    const subscriptions = [
      queryClient.getQueryCache().subscribe(() => schedule(SETTLE_MS)),
      focusManager.subscribe(() => schedule(SETTLE_MS)),
    ]
    schedule(SETTLE_MS)
    return () => {
      for (const unsubscribe of subscriptions) unsubscribe()
      window.clearTimeout(timer)
      source?.close()
    }
  }, [scope])

  return live
}
