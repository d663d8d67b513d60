/**
 * A browser allows six connections to a host, so the tabs on screen share one event stream. Each tells the
 * others what it watches, and the oldest follows all of it and passes the news on.
 */
import type { Watch } from '@sextant/resources'

import { type News, Stream } from './stream.ts'

/** Another name is needed whenever the messages change, since tabs of an older release may still be open. */
const CHANNEL = 'sextant-tabs-1'
/** Long enough for the others to answer a new tab, before it takes itself for the oldest. */
const SETTLE_MS = 50
/** A tab that has crashed says no goodbye, and is forgotten after missing two of these. */
const HEARTBEAT_MS = 5000

/** `id` begins with the time, so that the oldest sorts first. `watches` is left out in a goodbye. */
type Message = News | { type: 'tab'; id: string; watches?: Watch[] }

export class Tabs {
  readonly #id = `${Date.now()} ${Math.random()}`
  readonly #channel = new BroadcastChannel(CHANNEL)
  readonly #others = new Map<string, { watches: Watch[]; heardAt: number }>()
  readonly #stream: Stream
  readonly #heartbeat = window.setInterval(() => this.#beat(), HEARTBEAT_MS)
  #watches: Watch[] = []
  #settling?: number

  constructor(onNews: (news: News) => void) {
    this.#stream = new Stream((news) => {
      if (this.#others.size > 0) this.#say(news)
      onNews(news)
    })
    this.#channel.addEventListener('message', ({ data }: MessageEvent<Message>) =>
      data.type === 'tab' ? this.#hear(data.id, data.watches) : onNews(data),
    )
  }

  watch(watches: Watch[]): void {
    this.#watches = watches
    this.#introduce()
    this.#settle()
  }

  leave(): void {
    window.clearInterval(this.#heartbeat)
    window.clearTimeout(this.#settling)
    this.#stream.follow([])
    this.#say({ type: 'tab', id: this.#id })
    this.#channel.close()
  }

  #say(message: Message): void {
    // oxlint-disable-next-line unicorn/require-post-message-target-origin -- a channel has no other origin
    this.#channel.postMessage(message)
  }

  #introduce(): void {
    this.#say({ type: 'tab', id: this.#id, watches: this.#watches })
  }

  #hear(id: string, watches?: Watch[]): void {
    const before = this.#others.get(id)
    if (watches) this.#others.set(id, { watches, heardAt: Date.now() })
    else this.#others.delete(id)
    if (watches && !before) this.#introduce()
    if (JSON.stringify(watches) !== JSON.stringify(before?.watches)) this.#settle()
  }

  #beat(): void {
    this.#introduce()
    for (const [id, { heardAt }] of this.#others)
      if (Date.now() - heardAt > HEARTBEAT_MS * 2.5) this.#hear(id)
  }

  #settle(): void {
    this.#settling ??= window.setTimeout(() => {
      this.#settling = undefined
      const isOldest = [...this.#others.keys()].every((id) => id > this.#id)
      const all = [this.#watches, ...[...this.#others.values()].map(({ watches }) => watches)].flat()
      const distinct = [...new Set(all.map((each) => JSON.stringify(each)))].sort()
      this.#stream.follow(isOldest ? distinct.map((each): Watch => JSON.parse(each)) : [])
    }, SETTLE_MS)
  }
}
