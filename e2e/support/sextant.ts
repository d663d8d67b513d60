/** Sextant's public API as a script would use it: a cookie and JSON. Replies are checked against their schemas. */
import {
  type ChangeRequest,
  driftSchema,
  isFinished,
  listSchema,
  type Operation,
  operationListSchema,
  operationSchema,
  type Plan,
  planSchema,
  type Problem,
  problemSchema,
  resourceSchema,
} from '@sextant/resources'
import type { z } from 'zod'

import { type Account, CLOUD, ONE_USE, REGION, serverUrl } from './environment.ts'
import { until } from './until.ts'
import { only } from './witness.ts'

export const SESSION = `/clouds/${CLOUD}/session`

/** Sextant answers these polls without asking the cloud. */
const POLL_MS = 200

export function scopePath(projectId: string, region = REGION): string {
  return `/clouds/${CLOUD}/projects/${projectId}/regions/${region}`
}

export function passwordSignIn({ name, password }: Account) {
  return { method: 'password', username: name, password }
}

export async function replyOf<S extends z.ZodType>(
  sent: Response | Promise<Response>,
  schema: S,
  status = 200,
): Promise<z.output<S>> {
  const response = await sent
  const text = await response.text()
  if (response.status !== status)
    throw new Error(`${response.url} answered ${response.status}, not ${status}: ${text}`)
  return schema.parse(JSON.parse(text))
}

/** The reply as a problem. Fails on a success, and on an error in any other form. */
export async function problemOf(sent: Response | Promise<Response>): Promise<Problem> {
  const response = await sent
  if (response.ok || !response.headers.get('Content-Type')?.startsWith('application/problem+json')) {
    throw new Error(`${response.url} answered ${response.status}, not a problem: ${await response.text()}`)
  }
  const problem = problemSchema.parse(await response.json())
  if (problem.status !== response.status)
    throw new Error(`A ${response.status} says that it is a ${problem.status}.`)
  return problem
}

export class Sextant {
  cookie = ''
  /** When the last operation that was waited for ended. */
  private changedAt = 0

  constructor(
    readonly projectId = '',
    readonly url = serverUrl(),
  ) {}

  static async signIn(account: Account, projectId: string, url?: string): Promise<Sextant> {
    const client = new Sextant(projectId, url)
    const response = await client.send('POST', SESSION, passwordSignIn(account))
    if (!response.ok) throw new Error(`Sextant refused ${account.name}: ${await response.text()}`)
    return client
  }

  /** The same login in another project. */
  in(projectId: string): Sextant {
    return Object.assign(new Sextant(projectId, this.url), { cookie: this.cookie })
  }

  /** `path` is under /api/v1. */
  async send(
    method: string,
    path: string,
    body?: unknown,
    headers: Record<string, string> = {},
  ): Promise<Response> {
    const response = await fetch(`${this.url}/api/v1${path}`, {
      method,
      headers: { 'Content-Type': 'application/json', Cookie: this.cookie, ...ONE_USE, ...headers },
      body: JSON.stringify(body),
    })
    this.cookie = response.headers.getSetCookie()[0]?.split(';')[0] ?? this.cookie
    return response
  }

  /** These three take a path under the scope. */
  get = (path: string) => this.send('GET', scopePath(this.projectId) + path)
  post = (path: string, body: unknown = {}) => this.send('POST', scopePath(this.projectId) + path, body)
  put = (path: string, body: unknown) => this.send('PUT', scopePath(this.projectId) + path, body)

  /** Waits for the list to be complete and up to date: while a cloud is slow, Sextant gives the rows that it has. */
  list(kind: string, query: Record<string, string> = {}) {
    const read = () =>
      replyOf(this.get(`/resources/${kind}?${new URLSearchParams(query).toString()}`), listSchema)
    return until(
      `the whole list of ${kind}`,
      read,
      ({ complete, asOf }) => complete && Date.parse(asOf) >= this.changedAt,
      POLL_MS,
    )
  }

  read(kind: string, id: string) {
    return replyOf(this.get(`/resources/${kind}/${encodeURIComponent(id)}`), resourceSchema)
  }

  async drift() {
    return (await replyOf(this.get('/drift'), driftSchema)).items
  }

  async history(kind: string, id: string) {
    const query = new URLSearchParams({ kind, resourceId: id })
    return (await replyOf(this.get(`/operations?${query.toString()}`), operationListSchema)).items
  }

  tryPlan(...changes: ChangeRequest[]): Promise<Response> {
    return this.post('/plans', { changes })
  }

  plan(...changes: ChangeRequest[]): Promise<Plan> {
    return replyOf(this.tryPlan(...changes), planSchema, 201)
  }

  /** Confirms every destructive change. */
  tryApply(plan: Plan): Promise<Response> {
    const confirm = plan.changes.filter((change) => change.destructive).map((change) => change.key)
    return this.post(`/plans/${plan.id}/apply`, { confirm })
  }

  start(plan: Plan): Promise<Operation> {
    return replyOf(this.tryApply(plan), operationSchema, 202)
  }

  /** Waits until the operation has ended or paused. */
  async wait({ id }: { id: string }): Promise<Operation> {
    const read = () => replyOf(this.get(`/operations/${id}`), operationSchema)
    const hasStopped = ({ status }: Operation) => isFinished(status) || status === 'paused'
    const operation = await until(`operation ${id}`, read, hasStopped, POLL_MS)
    if (operation.finishedAt) this.changedAt = Date.parse(operation.finishedAt)
    return operation
  }

  async succeed(started: { id: string }): Promise<Operation> {
    const operation = await this.wait(started)
    if (operation.status === 'succeeded') return operation
    throw new Error(`The operation is ${operation.status}: ${JSON.stringify(operation, null, 2)}`)
  }

  /** Applies a plan, and fails unless it succeeds. */
  async apply(plan: Plan): Promise<Operation> {
    return this.succeed(await this.start(plan))
  }

  async change(...changes: ChangeRequest[]): Promise<Operation> {
    return this.apply(await this.plan(...changes))
  }

  /** Returns the new resource's id. */
  async create(kind: string, inputs: Record<string, unknown>): Promise<string> {
    return only((await this.change({ action: 'create', kind, inputs })).results).id
  }

  async act(kind: string, id: string, action: string, args?: object): Promise<Operation> {
    return this.succeed(
      await replyOf(this.post(`/resources/${kind}/${id}/actions/${action}`, args), operationSchema, 202),
    )
  }
}
