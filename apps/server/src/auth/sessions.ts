import { createHash, randomBytes, randomUUID } from 'node:crypto'

import { type Engine, ProblemError, type Scope, type Viewer } from '@sextant/engine'
import { type Cloud, type Credentials, hasCode, type Project, type Token } from '@sextant/openstack'
import type { Session } from '@sextant/resources'
import { parse } from 'cookie'
import type { Request, Response } from 'express'

import type { Login, LoginTable } from '../store/logins.ts'
import { Access, notSignedIn } from './access.ts'

const COOKIE = 'sextant_session'

const hashOf = (secret: string) => createHash('sha256').update(secret).digest('base64url')

function sessionOf(request: Request): string | undefined {
  const secret = parse(request.headers.cookie ?? '')[COOKIE]
  return secret && hashOf(secret)
}

function unlessForbidden(error: unknown): undefined {
  if (hasCode(error, 'forbidden')) return undefined
  throw error
}

/** Only a scoped token has a catalog, so the regions are those of the first project that lets the user in. */
async function regionsOf(cloud: Cloud, token: Token, projects: Project[]): Promise<string[]> {
  for (const { id } of projects) {
    const scoped = await cloud.rescope(token.id, id).catch(unlessForbidden)
    if (scoped) return cloud.regions(scoped)
  }
  return []
}

interface Parts {
  clouds: Map<string, Cloud>
  logins: LoginTable
  engine: Engine
  /** Whether browsers reach us over HTTPS. */
  secure: boolean
}

/** The cookie, and the one login per cloud that it stands for. */
export class Sessions {
  readonly #parts: Parts
  readonly #access: Access

  constructor(parts: Parts) {
    this.#parts = parts
    this.#access = new Access(parts.logins, (loginId) => parts.engine.inventory.forget(loginId))
  }

  async signIn(
    request: Request,
    response: Response,
    name: string,
    credentials: Credentials,
  ): Promise<Session> {
    const { logins, engine, secure } = this.#parts
    const cloud = this.#cloud(name)
    const token = await cloud.authenticate(credentials).catch((error: unknown) => {
      throw hasCode(error, 'unauthorized')
        ? new ProblemError('badCredentials', error.message, { requestId: error.requestId })
        : error
    })
    const { user, expiresAt } = token
    const projects = await cloud.projects(token)
    const regions = await regionsOf(cloud, token, projects)

    // A new cookie every time, so that one planted before the sign-in is worth nothing after it.
    const secret = randomBytes(32).toString('base64url')
    const previous = sessionOf(request)
    const replaced = previous && (await logins.get(previous, name))
    await logins.add(
      hashOf(secret),
      { id: randomUUID(), cloud: name, token: token.id, user, regions, expiresAt },
      previous,
    )
    if (replaced) engine.inventory.forget(replaced.id)
    response.cookie(COOKIE, secret, { httpOnly: true, sameSite: 'lax', secure })

    await engine.operations.signedIn(
      name,
      user.id,
      async (projectId) => (await cloud.rescope(token.id, projectId).catch(unlessForbidden))?.id,
    )
    return { user, projects, regions, expiresAt }
  }

  async describe(request: Request, name: string): Promise<Session> {
    const cloud = this.#cloud(name)
    const login = await this.#login(request, name)
    const token = await this.#access.asking(login, () => cloud.validate(login.token))
    const projects = await cloud.projects(token)
    // Someone who had no project at sign-in may have been given one since.
    const regions = login.regions.length > 0 ? login.regions : await regionsOf(cloud, token, projects)
    return { user: login.user, projects, regions, expiresAt: login.expiresAt }
  }

  async signOut(request: Request, name: string): Promise<void> {
    const session = sessionOf(request)
    const login = session && (await this.#parts.logins.get(session, this.#cloud(name).name))
    if (login) await this.#access.end(login)
  }

  async viewer(request: Request, scope: Scope): Promise<Viewer> {
    return this.#access.viewer(this.#cloud(scope.cloud), await this.#login(request, scope.cloud), scope)
  }

  #cloud(name: string): Cloud {
    const cloud = this.#parts.clouds.get(name)
    if (!cloud) throw new ProblemError('notFound', `There is no cloud named ${name}.`)
    return cloud
  }

  async #login(request: Request, cloud: string): Promise<Login> {
    const session = sessionOf(request)
    const login = session && (await this.#parts.logins.get(session, cloud))
    if (!login) throw notSignedIn()
    return login
  }
}
