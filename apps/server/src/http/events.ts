import { type Engine, toProblem, type Viewer, type Watched } from '@sextant/engine'
import type { PageEvent, ScopeEvent } from '@sextant/resources'
import type { Response } from 'express'

/** Also keeps proxies from closing a quiet stream. */
const CHECK_MS = 20_000
/** A burst of progress becomes one message for each list and operation. */
const GATHER_MS = 50
/** A reader that has fallen this far behind is dropped. It reconnects and reads afresh. */
const MAX_BACKLOG_BYTES = 4 * 1024 * 1024

/** One scope of a stream. Without a viewer, the login is not good for it. */
export interface Subscription {
  scope: Viewer['scope']
  viewer?: Viewer
  watched: Watched[]
}

function subjectOf(event: PageEvent): string {
  return JSON.stringify(event.type === 'operation' ? event.operation.id : event)
}

/** Ends when the login is good for none of its scopes. `named`: whether each message tells its scope. */
export function streamEvents(engine: Engine, all: Subscription[], response: Response, named: boolean): void {
  const gathered = new Map<string, PageEvent>()
  const following = new Map<Subscription, () => void>()
  let flushing: NodeJS.Timeout | undefined

  const flush = () => {
    flushing = undefined
    if (response.writableEnded) return
    for (const { scope, ...event } of gathered.values())
      response.write(`data: ${JSON.stringify(named ? { ...event, scope } : event)}\n\n`)
    if (following.size === 0) response.end()
    else if (response.writableLength > MAX_BACKLOG_BYTES) response.destroy()
    gathered.clear()
  }
  const send = (subscription: Subscription, event: ScopeEvent) => {
    if (event.type === 'signedOut') {
      following.get(subscription)?.()
      following.delete(subscription)
    }
    const message = { ...event, scope: subscription.scope }
    gathered.set(subjectOf(message), message)
    flushing ??= setTimeout(flush, GATHER_MS)
  }
  const check = (subscription: Subscription) =>
    subscription.viewer?.context().then(
      () => response.writableEnded || response.write(': alive\n\n'),
      // While Keystone cannot vouch for the login, the stream ends and the page tries again.
      (error: unknown) =>
        toProblem(error).status < 500 ? send(subscription, { type: 'signedOut' }) : response.end(),
    )

  // The client may have gone while its login was being checked, and `close` does not fire twice.
  if (response.req.socket.destroyed) return
  const checking = setInterval(() => following.forEach((_stop, each) => void check(each)), CHECK_MS)
  response.on('close', () => {
    for (const stop of following.values()) stop()
    following.clear()
    clearInterval(checking)
    clearTimeout(flushing)
  })
  const admitted = all.flatMap((each) => (each.viewer ? [[each, each.viewer] as const] : []))
  for (const [each, viewer] of admitted) {
    following.set(
      each,
      engine.inventory.subscribe(viewer, each.watched, (event) => send(each, event)),
    )
  }
  for (const each of all) if (!each.viewer) send(each, { type: 'signedOut' })
  // no-transform keeps compression, ours or a proxy's, from holding messages back.
  response.writeHead(200, {
    'Content-Type': 'text/event-stream',
    'Cache-Control': 'no-store, no-transform',
    'X-Accel-Buffering': 'no',
  })
  response.write('retry: 2000\n\n')
}
