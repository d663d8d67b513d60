import type { Visit } from '../frame/service.ts'

export const selfLink = (visit: Visit, path: string) => ({ self: `${visit.root}/v3/${path}` })

/** Keystone never pages. */
export const listBody = (visit: Visit, collection: string, items: unknown[]) => ({
  [collection]: items,
  links: { next: null, self: visit.url.href, previous: null },
})
