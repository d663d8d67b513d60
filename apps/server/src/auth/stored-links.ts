import { randomBytes } from 'node:crypto'

import { ProblemError } from '@sextant/engine'
import type { Cloud } from '@sextant/openstack'
import { Router } from 'express'

import type { Sessions } from './sessions.ts'

export const LINK_ROOT = '/sign-in-link'

/** One link for each cloud that has stored credentials. Whoever can read the server's output may use it, once. */
export function storedLinks(
  clouds: Cloud[],
  sessions: Sessions,
): { router: Router; links: { cloud: string; path: string }[] } {
  const unused = new Map(
    clouds.flatMap(({ name, config: { credentials } }) =>
      credentials ? [[randomBytes(24).toString('base64url'), { name, credentials }] as const] : [],
    ),
  )
  const router = Router().get(`${LINK_ROOT}/:secret`, async (request, response) => {
    const { secret } = request.params
    const entry = unused.get(secret)
    if (!entry)
      throw new ProblemError(
        'notFound',
        'This link has been used. Restart Sextant for a new one, or sign in by hand.',
      )
    unused.delete(secret)
    await sessions.signIn(request, response, entry.name, entry.credentials).catch((error: unknown) => {
      unused.set(secret, entry)
      throw error
    })
    response.set('Cache-Control', 'no-store').redirect(303, `/clouds/${encodeURIComponent(entry.name)}`)
  })
  return {
    router,
    links: [...unused].map(([secret, { name }]) => ({ cloud: name, path: `${LINK_ROOT}/${secret}` })),
  }
}
