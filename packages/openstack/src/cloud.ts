import { z } from 'zod'

import { regionsOf } from './catalog.ts'
import type { CloudConfig, Credentials, ProjectReference } from './config.ts'
import { Connection, type ConnectOptions } from './connection.ts'
import { Discovery } from './discovery.ts'
import { hasCode, OpenStackError } from './errors.ts'
import type { HttpRequest, Method } from './exchange.ts'
import { identityOf } from './identity.ts'
import { badReply, readReply, type RawReply } from './reply.ts'
import { readToken, type Project, type Token } from './token.ts'
import { Transport, type CloudOptions } from './transport.ts'

const projectsSchema = z.object({
  projects: z.array(z.object({ id: z.string(), name: z.string(), enabled: z.boolean().nullish() })),
})

const BAD_TOKEN = 'Keystone did not accept the token: it is wrong, has expired or was revoked.'
/** What Keystone says for every wrong credential. Other sentences, such as an expired password's, are kept. */
const STOCK_REFUSAL = /requires authentication/i

const isRefusal = (error: unknown) => hasCode(error, 'unauthorized', 'forbidden', 'notFound', 'badRequest')

/** One cloud: its Keystone, and the connection pool and version cache that all its users share. */
export class Cloud {
  readonly name: string
  readonly config: CloudConfig
  readonly #transport: Transport
  readonly #discovery = new Discovery()

  constructor(config: CloudConfig, options: CloudOptions = {}) {
    this.name = config.name
    this.config = config
    this.#transport = new Transport(config.tls, options)
  }

  /** The token is unscoped, unless the credentials are tied to one project. */
  async authenticate(credentials: Credentials): Promise<Token> {
    if (credentials.method === 'token') return this.#exchange(credentials.token.trim())
    try {
      // With no scope at all, Keystone would try the user's default project.
      return await this.#issue(credentials, credentials.method === 'password' ? 'unscoped' : undefined)
    } catch (error) {
      throw explainSignIn(error, credentials)
    }
  }

  /** A token for the named project, or else for the one that the credentials lead to, if there is one. */
  async signIn(credentials: Credentials, project?: ProjectReference): Promise<Token> {
    // Asked for both at once, Keystone would refuse a wrong project in the words for a wrong password.
    const token =
      credentials.method === 'token'
        ? await this.validate(credentials.token.trim())
        : await this.#issue(
            credentials,
            project && credentials.method === 'password' ? 'unscoped' : undefined,
          ).catch((error: unknown) => {
            throw explainSignIn(error, credentials)
          })
    if (!project) return token
    const isThere =
      'id' in project
        ? project.id === token.project?.id
        : project.name.toLowerCase() === token.project?.name.toLowerCase()
    if (isThere && token.methods.includes('application_credential')) return token
    try {
      return await this.#issue({ method: 'token', token: token.id }, { project })
    } catch (error) {
      if (!isRefusal(error)) throw error
      // Some clouds let no scoped token be traded.
      if (isThere) return token
      const which =
        'id' in project ? project.id : `${project.name} in the domain ${Object.values(project.domain)[0]}`
      throw error.reworded('forbidden', `This sign-in has no access to the project ${which}.`)
    }
  }

  async projects(token: Token): Promise<Project[]> {
    if (token.project && token.methods.includes('application_credential')) return [token.project]
    try {
      const reply = await this.#send('GET', '/auth/projects', { headers: { 'x-auth-token': token.id } })
      return readReply(reply, projectsSchema)
        .projects.filter((project) => project.enabled !== false)
        .map(({ id, name }) => ({ id, name }))
        .sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }))
    } catch (error) {
      throw hasCode(error, 'unauthorized') ? error.reworded('unauthorized', BAD_TOKEN) : error
    }
  }

  /** A token that is tied to this very project comes back as it is. A project out of reach is `forbidden`. */
  async rescope(tokenId: string, projectId: string): Promise<Token> {
    try {
      return await this.#issue({ method: 'token', token: tokenId }, { project: { id: projectId } })
    } catch (error) {
      if (!isRefusal(error)) throw error
      // Keystone answers 401 both to a dead token and to a missing role, and only one ends the sign-in.
      const token = await this.validate(tokenId)
      if (token.project?.id === projectId) return token
      throw error.reworded('forbidden', 'This sign-in has no access to that project.')
    }
  }

  async validate(tokenId: string): Promise<Token> {
    return readToken(await this.#aboutToken('GET', tokenId), tokenId)
  }

  /** Succeeds for a token that is already dead. */
  async revoke(tokenId: string): Promise<void> {
    try {
      await this.#aboutToken('DELETE', tokenId)
    } catch (error) {
      if (!hasCode(error, 'unauthorized') || error.status === 403) throw error
    }
  }

  regions(token: Token): string[] {
    return regionsOf(this.config, token.catalog)
  }

  connect(token: Token, region: string, options: ConnectOptions = {}): Connection {
    const shared = { config: this.config, transport: this.#transport, discovery: this.#discovery }
    return new Connection(shared, token, region, options)
  }

  /** Drops the pool; calls still under way fail. */
  close(): Promise<void> {
    return this.#transport.close()
  }

  /** Trades a pasted token for one of our own, so that signing out does not revoke the original. */
  async #exchange(tokenId: string): Promise<Token> {
    const pasted = await this.validate(tokenId)
    if (pasted.methods.includes('application_credential')) return pasted
    try {
      return await this.#issue({ method: 'token', token: tokenId }, 'unscoped')
    } catch (error) {
      // Some clouds let no scoped token be traded.
      if (isRefusal(error)) return pasted
      throw error
    }
  }

  async #issue(credentials: Credentials, scope: unknown): Promise<Token> {
    const body = { auth: { identity: identityOf(credentials, this.config), scope } }
    const reply = await this.#send('POST', '/auth/tokens', { body, safe: true })
    const id = reply.header('x-subject-token')
    if (!id) throw badReply(reply, 'sent no token: check that auth_url is the address of Keystone')
    return readToken(reply, id)
  }

  async #aboutToken(method: Method, tokenId: string): Promise<RawReply> {
    // Anything else cannot travel in a header.
    if (!/^[!-~]{1,8192}$/.test(tokenId)) {
      throw new OpenStackError(BAD_TOKEN, { code: 'unauthorized', service: 'identity' })
    }
    try {
      const headers = { 'x-auth-token': tokenId, 'x-subject-token': tokenId }
      return await this.#send(method, '/auth/tokens', { headers, safe: true })
    } catch (error) {
      throw isRefusal(error) ? error.reworded('unauthorized', BAD_TOKEN) : error
    }
  }

  #send(
    method: Method,
    path: string,
    rest: Pick<HttpRequest, 'headers' | 'body' | 'safe'>,
  ): Promise<RawReply> {
    return this.#transport.send({
      service: 'identity',
      method,
      url: new URL(this.config.authUrl + path),
      ...rest,
    })
  }
}

function explainSignIn(error: unknown, credentials: Credentials): unknown {
  const withPasscode = credentials.method === 'password' && Boolean(credentials.passcode)
  if (hasCode(error, 'passcodeRequired')) {
    const message = withPasscode
      ? 'Keystone did not accept this password and passcode.'
      : 'This account also needs a passcode from its authenticator app.'
    return error.reworded(withPasscode ? 'unauthorized' : 'passcodeRequired', message)
  }
  const unknownCredential = hasCode(error, 'notFound') && /application credential/i.test(error.message)
  if (unknownCredential || (hasCode(error, 'unauthorized') && STOCK_REFUSAL.test(error.message))) {
    const what =
      credentials.method === 'password'
        ? `user name, domain${withPasscode ? ', password or passcode' : ' or password'}`
        : 'application credential: it is wrong, has expired or was deleted'
    return error.reworded('unauthorized', `Keystone did not accept this ${what}.`)
  }
  if (hasCode(error, 'notFound')) {
    return error.reworded('badReply', "There is no Keystone v3 at this cloud's auth_url: it answered 404.")
  }
  return error
}
