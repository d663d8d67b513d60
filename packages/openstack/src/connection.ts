import { findEndpoint, type Endpoint } from './catalog.ts'
import type { CloudConfig } from './config.ts'
import type { Discovery } from './discovery.ts'
import { hasCode, OpenStackError } from './errors.ts'
import type { HttpRequest } from './exchange.ts'
import type { RawReply } from './reply.ts'
import { ServiceClient } from './service-client.ts'
import { SERVICE_LABELS, type ServiceName } from './services.ts'
import type { Token } from './token.ts'
import type { Transport } from './transport.ts'

export interface ConnectOptions {
  /** Gives a fresh token for the same project. Called when a service answers 401. */
  renew?: () => Promise<Token>
}

interface Shared {
  config: CloudConfig
  transport: Transport
  discovery: Discovery
}

/** One user in one project and region. */
export class Connection {
  readonly region: string
  readonly projectId: string
  readonly #shared: Shared
  readonly #renew?: () => Promise<Token>
  #token: Token
  #renewal?: Promise<Token>

  constructor(shared: Shared, token: Token, region: string, options: ConnectOptions) {
    if (!token.project) throw new TypeError('A connection needs a token that is scoped to a project.')
    this.region = region
    this.projectId = token.project.id
    this.#shared = shared
    this.#renew = options.renew
    this.#token = token
  }

  get token(): Token {
    return this.#token
  }

  has(service: ServiceName): boolean {
    return this.#endpoint(service) !== undefined
  }

  service(service: ServiceName): ServiceClient {
    const endpoint = this.#endpoint(service)
    if (!endpoint) {
      throw new OpenStackError(`This cloud offers no ${SERVICE_LABELS[service]} in region ${this.region}.`, {
        code: 'noService',
        service,
      })
    }
    return new ServiceClient(service, endpoint, this.#shared.discovery, (request) => this.#send(request))
  }

  #endpoint(service: ServiceName): Endpoint | undefined {
    const { region, projectId } = this
    return findEndpoint(this.#shared.config, this.#token.catalog, { service, region, projectId })
  }

  async #send(request: HttpRequest): Promise<RawReply> {
    const used = this.#token
    try {
      return await this.#sendWith(used, request)
    } catch (error) {
      if (!this.#renew || request.data || !hasCode(error, 'unauthorized')) throw error
      // A slow call may fail after another one has already renewed the token.
      if (this.#token === used) {
        this.#renewal ??= this.#renew()
          .then((token) => (this.#token = token))
          .finally(() => (this.#renewal = undefined))
        await this.#renewal
      }
      return this.#sendWith(this.#token, request)
    }
  }

  async #sendWith(token: Token, request: HttpRequest): Promise<RawReply> {
    try {
      const headers = { ...request.headers, 'x-auth-token': token.id }
      return await this.#shared.transport.send({ ...request, headers })
    } catch (error) {
      if (!hasCode(error, 'unauthorized')) throw error
      const label = SERVICE_LABELS[request.service]
      throw error.reworded(
        'unauthorized',
        `${label} did not accept the token: it may have expired or been revoked.`,
      )
    }
  }
}
