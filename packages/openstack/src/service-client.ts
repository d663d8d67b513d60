import type { z } from 'zod'

import type { Endpoint } from './catalog.ts'
import type { Discovery } from './discovery.ts'
import { hasCode, OpenStackError } from './errors.ts'
import type { Data, HttpRequest, Method } from './exchange.ts'
import { paginate, type Listing, type Page, type Query } from './paging.ts'
import { dateOf, readReply, requestIdOf, type RawReply } from './reply.ts'
import { SERVICE_LABELS, SERVICES, type ServiceName } from './services.ts'
import {
  baseOnly,
  chooseVersion,
  describeRange,
  versionHeaders,
  type VersionRange,
  type Versions,
} from './versions.ts'

export interface Call<T = unknown> {
  query?: Query
  body?: unknown
  /** For a JSON body that the service wants under another type. */
  contentType?: string
  data?: Data
  schema?: z.ZodType<T>
  /** The microversions under which this call's body and reply mean what the caller thinks. */
  version?: VersionRange
  signal?: AbortSignal
  timeoutMs?: number
}

export interface Reply<T> {
  data: T
  status: number
  requestId?: string
  /** The server's clock. */
  date?: Date
  /** The microversion asked for, if any. */
  version?: string
}

export type ListCall<T> = Call<T> & Listing<T>

type Limits = Pick<Call, 'signal' | 'timeoutMs'>

/** One service in one region, called with one user's token. Paths are relative to the versioned base. */
export class ServiceClient {
  readonly name: ServiceName
  readonly #endpoint: Endpoint
  readonly #discovery: Discovery
  readonly #send: (request: HttpRequest) => Promise<RawReply>

  constructor(
    name: ServiceName,
    endpoint: Endpoint,
    discovery: Discovery,
    send: (request: HttpRequest) => Promise<RawReply>,
  ) {
    this.name = name
    this.#endpoint = endpoint
    this.#discovery = discovery
    this.#send = send
  }

  /** Without a schema, `data` is whatever JSON came back, or undefined. */
  async request<T = unknown>(method: Method, path: string, call: Call<T> = {}): Promise<Reply<T>> {
    const { reply, version } = await this.#call(method, path, call)
    const data = call.schema ? readReply(reply, call.schema) : (reply.json as T)
    return { data, status: reply.status, requestId: requestIdOf(reply), date: dateOf(reply), version }
  }

  async get<T>(path: string, call: Call<T> & { schema: z.ZodType<T> }): Promise<T> {
    return (await this.request('GET', path, call)).data
  }

  async find<T>(path: string, call: Call<T> & { schema: z.ZodType<T> }): Promise<T | undefined> {
    try {
      return await this.get(path, call)
    } catch (error) {
      if (hasCode(error, 'notFound')) return undefined
      throw error
    }
  }

  pages<T>(path: string, call: ListCall<T>): AsyncIterable<Page<T>> {
    return paginate(
      this.name,
      call,
      async (query) => (await this.#call('GET', path, { ...call, query })).reply,
    )
  }

  async list<T>(path: string, call: ListCall<T>): Promise<T[]> {
    const pages: T[][] = []
    for await (const page of this.pages(path, call)) pages.push(page.items)
    return pages.flat()
  }

  /** Undefined when the service has no microversions, or does not publish them. */
  async versions({ signal, timeoutMs }: Limits = {}): Promise<Versions | undefined> {
    if (!SERVICES[this.name].microversions) return undefined
    return this.#discovery.versions(this.#endpoint, (url) =>
      this.#send({ service: this.name, method: 'GET', url, signal, timeoutMs }),
    )
  }

  async supports(range: VersionRange): Promise<boolean> {
    try {
      await this.#negotiate({ version: range })
      return true
    } catch (error) {
      if (hasCode(error, 'unsupportedVersion')) return false
      throw error
    }
  }

  async #negotiate(call: Call): Promise<string | undefined> {
    const wanted = call.version ?? {}
    const { microversions } = SERVICES[this.name]
    // With nothing to choose, discovery would be a wasted round trip.
    if (!wanted.min && !wanted.max && microversions?.ceiling === microversions?.base) return undefined

    const offered = await this.versions(call)
    const version =
      microversions && chooseVersion(wanted, offered ?? baseOnly(microversions), microversions.ceiling)
    if (version) return offered && version

    const has = offered ? `has ${describeRange(offered)}` : 'publishes no microversions for it'
    throw new OpenStackError(
      `This needs ${SERVICE_LABELS[this.name]} API ${describeRange(wanted)}, but the cloud ${has}.`,
      { code: 'unsupportedVersion', service: this.name },
    )
  }

  async #call(method: Method, path: string, call: Call): Promise<{ reply: RawReply; version?: string }> {
    const url = new URL(`${this.#endpoint.base}/${path.replace(/^\//, '')}`)
    for (const [name, values] of Object.entries(call.query ?? {})) {
      for (const value of [values ?? []].flat()) url.searchParams.append(name, String(value))
    }
    const version = await this.#negotiate(call)
    const { body, contentType, data, signal, timeoutMs } = call
    const headers = {
      ...versionHeaders(this.name, version),
      ...(contentType && { 'content-type': contentType }),
    }
    try {
      const reply = await this.#send({
        service: this.name,
        method,
        url,
        headers,
        body,
        data,
        signal,
        timeoutMs,
      })
      return { reply, version }
    } catch (error) {
      if (hasCode(error, 'unsupportedVersion')) this.#discovery.forget(this.#endpoint)
      throw error
    }
  }
}
