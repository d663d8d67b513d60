/** index.html starts a page's first reads before any other script has loaded. */
declare global {
  var firstReads: Map<string, Promise<Response>> | undefined
}

/** After this long, an answer that nobody came for is too old to show. */
const KEPT_MS = 5000

function canonical(url: string): string {
  const { pathname, searchParams } = new URL(url, location.href)
  searchParams.sort()
  return `${pathname}?${searchParams.toString()}`
}

const reads = new Map([...(globalThis.firstReads ?? [])].map(([url, reply]) => [canonical(url), reply]))
globalThis.firstReads = undefined
if (reads.size > 0) setTimeout(() => reads.clear(), KEPT_MS)

/** `fetch`, except that a read which is under way already is taken over, once. */
export function send(url: string, request: RequestInit): Promise<Response> {
  // They would predate the change, or even the login.
  if (request.method !== 'GET') reads.clear()
  if (reads.size === 0) return fetch(url, request)
  const key = canonical(url)
  const reply = reads.get(key)
  reads.delete(key)
  return reply ?? fetch(url, request)
}
