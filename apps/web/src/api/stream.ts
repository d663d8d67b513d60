/** The connection that carries a browser's events. */
import { API_ROOT, PAGE_EVENTS_PATH, type PageEvent, type Watch } from '@sextant/resources'

const RETRY_MS = 2000

export type News =
  | { type: 'event'; event: PageEvent }
  /** `afterGap`: events may have been missed, since a stream has no replay. */
  | { type: 'open'; watches: Watch[]; afterGap: boolean }
  | { type: 'broken' }

async function readEvents(body: NonNullable<Response['body']>, onEvent: (event: PageEvent) => void) {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader()
  let rest = ''
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (rest + chunk.value).split('\n')
    rest = lines.pop() ?? ''
    for (const line of lines) if (line.startsWith('data: ')) onEvent(JSON.parse(line.slice('data: '.length)))
  }
}

/** It is a POST and no EventSource, because what ten tabs watch does not fit in an address. */
export class Stream {
  readonly #tell: (news: News) => void
  #watches: Watch[] = []
  #open?: { stop: AbortController; watches: Watch[] }
  #opening?: AbortController
  #retry?: number

  constructor(tell: (news: News) => void) {
    this.#tell = tell
  }

  /** Follows these from now on. None closes the stream. */
  follow(watches: Watch[]): void {
    const isSame = JSON.stringify(watches) === JSON.stringify(this.#watches)
    this.#watches = watches
    if (!isSame) void this.#connect()
    // A new tab may want only what others already watch.
    else if (this.#open) this.#tell({ type: 'open', watches: this.#open.watches, afterGap: false })
  }

  async #connect(): Promise<void> {
    const [watches, stop] = [this.#watches, new AbortController()]
    window.clearTimeout(this.#retry)
    this.#opening?.abort()
    this.#opening = stop
    if (watches.length === 0) return this.#replace()
    try {
      const { ok, body } = await fetch(API_ROOT + PAGE_EVENTS_PATH, {
        method: 'POST',
        headers: { 'Content-Type': 'application/json' },
        body: JSON.stringify({ watches }),
        signal: stop.signal,
      })
      if (ok && body && !stop.signal.aborted) {
        this.#opening = undefined
        this.#tell({ type: 'open', watches, afterGap: !this.#open })
        // The old one goes only now, so that no event falls between the two.
        this.#replace({ stop, watches })
        await readEvents(body, (event) => {
          // That scope is followed again once its user has signed in.
          if (event.type === 'signedOut') this.#connectLater()
          this.#tell({ type: 'event', event })
        })
      }
    } catch {
      // Refused, cut off or ended: all come to the same.
    }
    if (stop.signal.aborted) return
    this.#replace()
    this.#tell({ type: 'broken' })
    this.#connectLater()
  }

  #replace(open?: { stop: AbortController; watches: Watch[] }): void {
    this.#open?.stop.abort()
    this.#open = open
  }

  #connectLater(): void {
    window.clearTimeout(this.#retry)
    this.#retry = window.setTimeout(() => void this.#connect(), RETRY_MS)
  }
}
