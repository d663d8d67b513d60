/** What keeps other sites from using a signed-in browser against us. */
import { randomBytes } from 'node:crypto'
import { isIP } from 'node:net'

import { ProblemError } from '@sextant/engine'
import type { RequestHandler, Response } from 'express'
import helmet from 'helmet'

export interface Address {
  host: string
  publicUrl?: URL
}

/**
 * A hostile page can point a name of its own at our address, so only names that we were given are served.
 * An IP address cannot be repointed. Scripts send no Origin; a browser's must be the page's own.
 */
export function sameOriginOnly({ host, publicUrl }: Address): RequestHandler {
  const names = ['localhost', host.toLowerCase(), publicUrl?.hostname]
  return (request, _response, next) => {
    const { host: asked = '', origin } = request.headers
    const url = URL.canParse(`http://${asked}`) ? new URL(`http://${asked}`) : undefined
    if (!url || !(names.includes(url.hostname) || isIP(url.hostname.replaceAll(/^\[|\]$/g, '')))) {
      throw new ProblemError(
        'foreignOrigin',
        'Sextant is not served under this host name. Start it with --public-url to add one.',
      )
    }
    if (origin !== undefined && origin !== url.origin && origin !== publicUrl?.origin) {
      throw new ProblemError(
        'foreignOrigin',
        'This request comes from another site. If it is your own proxy, start Sextant with --public-url.',
      )
    }
    next()
  }
}

export function nonceOf(response: Pick<Response, 'locals'>): string {
  return (response.locals.nonce ??= randomBytes(16).toString('base64')) as string
}

export function securityHeaders({ publicUrl }: Address): RequestHandler {
  const secure = publicUrl?.protocol === 'https:'
  const nonce = (_request: unknown, response: unknown) => `'nonce-${nonceOf(response as Response)}'`
  return helmet({
    contentSecurityPolicy: {
      useDefaults: false,
      directives: {
        defaultSrc: ["'self'"],
        scriptSrc: ["'self'", nonce],
        styleSrc: ["'self'", nonce],
        imgSrc: ["'self'", 'data:'],
        objectSrc: ["'none'"],
        baseUri: ["'none'"],
        formAction: ["'none'"],
        frameAncestors: ["'none'"],
      },
    },
    xFrameOptions: { action: 'deny' },
    strictTransportSecurity: secure && { includeSubDomains: false },
    // Over plain HTTP, browsers ignore these two and complain about them.
    crossOriginOpenerPolicy: secure,
    originAgentCluster: secure,
  })
}
