import type { z } from 'zod'

import type { Cloud } from '../cloud.ts'
import type { ApiError } from './errors.ts'
import type { Microversions } from './microversions.ts'

/** A request, before anyone has asked who sent it. */
export interface Visit {
  cloud: Cloud
  service: Service
  now: number
  requestId: string
  /** The minor part of the microversion agreed on. */
  version: number
  /** The service's root URL. */
  root: string
  url: URL
  query: URLSearchParams
  param(name: string): string
  header(name: string): string | undefined
  /** A body that is not JSON, as it arrives. */
  data?(): AsyncIterable<Buffer>
  /** The JSON body, or the service's own 400. */
  body<T>(schema: z.ZodType<T>): T
}

export interface Reply {
  status: number
  body?: unknown
  headers?: Record<string, string>
}

export interface Route {
  method: 'get' | 'post' | 'put' | 'patch' | 'delete'
  path: string
  handle(visit: Visit): Reply | Promise<Reply>
}

/** One OpenStack service: its routes, and its own way of wording what the frame refuses. */
export interface Service {
  type: string
  name: string
  prefix: string
  /** What follows the prefix in the catalog. */
  endpoint(projectId: string): string
  routes: Route[]
  microversions?: Microversions
  errorBody(error: ApiError): unknown
  forbidden(rule: string): string
  invalid(issue: z.core.$ZodIssue, body: unknown): string
}
