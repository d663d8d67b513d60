import { type Context, ProblemError, type Scope, type Viewer } from '@sextant/engine'
import { type Cloud, hasCode, type Token } from '@sextant/openstack'

import type { Login, LoginTable } from '../store/logins.ts'

/** How long Keystone's word on a token and its roles is trusted. Open streams ask again 20 s later at most. */
const TRUST_MS = 30_000
/** From this age a token is renewed on the side, so that someone at work never waits for Keystone. */
const RENEW_MS = 20_000

export const notSignedIn = () =>
  new ProblemError('notSignedIn', 'You are not signed in to this cloud, or your sign-in has ended.')

/** Gives logins their way into projects, for as long as Keystone allows it. */
export class Access {
  readonly #logins: LoginTable
  readonly #onEnded: (loginId: string) => void
  readonly #tokens = new Map<string, { token: Promise<Token>; at: number; isRenewing?: true }>()

  constructor(logins: LoginTable, onEnded: (loginId: string) => void) {
    this.#logins = logins
    this.#onEnded = onEnded
  }

  viewer(cloud: Cloud, login: Login, scope: Scope): Viewer {
    const context = async (): Promise<Context> => {
      const token = await this.#token(cloud, login, scope.projectId, TRUST_MS)
      const regions = cloud.regions(token)
      if (!regions.includes(scope.region)) {
        throw new ProblemError(
          'notFound',
          `This cloud has no region ${scope.region}. It has ${regions.join(', ') || 'none'}.`,
        )
      }
      const renew = () => this.#token(cloud, login, scope.projectId, 0)
      return { scope, connection: cloud.connect(token, scope.region, { renew }) }
    }
    return { loginId: login.id, userId: login.user.id, scope, context }
  }

  async end(login: Login): Promise<void> {
    await this.#logins.remove(login.id)
    this.#onEnded(login.id)
  }

  /** Runs a call to Keystone with the login's own token, and ends the login if that has died. */
  async asking<T>(login: Login, ask: () => Promise<T>): Promise<T> {
    try {
      return await ask()
    } catch (error) {
      if (!hasCode(error, 'unauthorized')) throw error
      await this.end(login)
      throw notSignedIn()
    }
  }

  /** Scoping afresh checks in one call that the login is alive and which roles it has now. */
  #token(cloud: Cloud, login: Login, projectId: string, maxAgeMs: number): Promise<Token> {
    const key = `${login.id}:${projectId}`
    const now = Date.now()
    const cached = this.#tokens.get(key)
    const isTrusted = cached && now - cached.at < maxAgeMs
    if (isTrusted && (cached.isRenewing || now - cached.at < RENEW_MS)) return cached.token

    for (const [other, { at }] of this.#tokens) if (now - at > TRUST_MS) this.#tokens.delete(other)
    const token = this.asking(login, async () => {
      // Another replica may have signed it out, which an open stream would not notice otherwise.
      if (!(await this.#logins.exists(login.id))) throw notSignedIn()
      return cloud.rescope(login.token, projectId)
    })
    const keep = () => this.#tokens.set(key, { token, at: now })
    token.then(isTrusted ? keep : undefined, () => this.#tokens.delete(key))
    if (!isTrusted) keep()
    else cached.isRenewing = true
    return isTrusted ? cached.token : token
  }
}
