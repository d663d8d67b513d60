import { type Engine, toProblem, type Viewer } from '@sextant/engine'
import type { ScopeEvent } from '@sextant/resources'
import type { Request, Response } from 'express'

/** Also keeps proxies from closing a quiet stream. */
const CHECK_MS = 20_000
/** A burst of progress becomes one message for each list and operation. */
const GATHER_MS = 50
/** A reader that has fallen this far behind is dropped. It reconnects and reads afresh. */
const MAX_BACKLOG_BYTES = 4 * 1024 * 1024

function subjectOf(event: ScopeEvent): string {
  if (event.type === 'operation') return `operation:${event.operation.id}`
  return event.type === 'list' ? `list:${event.kind}` : event.type
}

export function streamEvents(engine: Engine, viewer: Viewer, request: Request, response: Response): void {
  const gathered = new Map<string, ScopeEvent>()
  let flushing: NodeJS.Timeout | undefined

  const flush = () => {
    flushing = undefined
    if (response.writableEnded) return
    for (const event of gathered.values()) response.write(`data: ${JSON.stringify(event)}\n\n`)
    if (gathered.has('signedOut')) response.end()
    else if (response.writableLength > MAX_BACKLOG_BYTES) response.destroy()
    gathered.clear()
  }
  const send = (event: ScopeEvent) => {
    gathered.set(subjectOf(event), event)
    flushing ??= setTimeout(flush, GATHER_MS)
  }

  // The client may have gone while its login was being checked, and `close` does not fire twice.
  if (request.socket.destroyed) return
  const kinds = typeof request.query.kinds === 'string' ? request.query.kinds.split(',').filter(Boolean) : []
  const unsubscribe = engine.inventory.subscribe(viewer, [...new Set(kinds)], send)
  const checking = setInterval(() => {
    viewer.context().then(
      () => response.writableEnded || response.write(': alive\n\n'),
      // While Keystone cannot vouch for the login, the stream ends and the page tries again.
      (error: unknown) => (toProblem(error).status < 500 ? send({ type: 'signedOut' }) : response.end()),
    )
  }, CHECK_MS)
  response.on('close', () => {
    unsubscribe()
    clearInterval(checking)
    clearTimeout(flushing)
  })
  // no-transform keeps compression, ours or a proxy's, from holding messages back.
  response.writeHead(200, {
    'Content-Type': 'text/event-stream',
    'Cache-Control': 'no-store, no-transform',
    'X-Accel-Buffering': 'no',
  })
  response.write('retry: 2000\n\n')
}
