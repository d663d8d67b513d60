/** The API, once: the server mounts and validates it, the page calls it, and OpenAPI describes it. */
import { z } from 'zod'

import { flag } from '../values.ts'
import { clusterOverviewSchema } from './clusters.ts'
import {
  codeQuerySchema,
  codeRequestSchema,
  exportQuerySchema,
  exportRequestSchema,
  programRequestSchema,
} from './code.ts'
import { csvQuerySchema } from './csv.ts'
import { uploadQuerySchema } from './images.ts'
import {
  actionPreviewSchema,
  activityQuerySchema,
  operationListSchema,
  operationQuerySchema,
  operationSchema,
  resumeSchema,
} from './operations.ts'
import { applySchema, planRequestSchema, planSchema } from './plans.ts'
import {
  actionLogSchema,
  consoleLogQuerySchema,
  consoleLogSchema,
  consoleSchema,
  kubeconfigRequestSchema,
  kubeconfigSchema,
  listQuerySchema,
  listSchema,
  quotaSchema,
  resourceSchema,
  rowSchema,
  supportSchema,
  valuesSchema,
} from './resources.ts'
import { foundSchema, searchQuerySchema } from './search.ts'
import { cloudListSchema, scopeSchema, sessionSchema, signInSchema } from './session.ts'
import { parameterFormSchema, stackEventsSchema, stackResourcesSchema, stackSourceSchema } from './stacks.ts'
import {
  adoptionSchema,
  driftChoiceSchema,
  driftQuerySchema,
  driftSchema,
  revertSchema,
  trackedSchema,
} from './state.ts'
import { usageQuerySchema, usageSchema } from './usage.ts'

export const API_ROOT = '/api/v1'

const SESSION = '/clouds/{cloud}/session'
const SCOPE = '/clouds/{cloud}/projects/{projectId}/regions/{region}'

/** Server-sent `ScopeEvent`s. `?kinds=a,b` keeps those lists fresh. */
export const EVENTS_PATH = `${SCOPE}/events`

export interface Route {
  method: 'get' | 'post' | 'put' | 'delete'
  path: string
  summary: string
  /** Default: 200. */
  status?: number
  query?: z.ZodObject
  body?: z.ZodType
  /** In place of `body`: it takes a file of any size, which its handler reads. */
  takesFile?: true
  reply?: z.ZodType
  /** In place of `reply`: the media types of the text that it answers with. */
  text?: readonly string[]
  /** For the page alone: it is not promised, and OpenAPI leaves it out. */
  internal?: true
  /**
   * With `?recent=true`, all tabs of a login share one answer, and the server reads it again this often while
   * any of them watches it. `?recent=false` reads it anew for all of them.
   */
  everyMs?: number
}

/** What a handler gives for a route that answers with text. With a name, browsers save it. */
export interface TextReply {
  text: string
  type?: string
  fileName?: string
}

const protection = z.strictObject({ protected: flag() })

const upload = {
  path: `${SCOPE}/image-uploads`,
  summary: 'Make an image of the body. Give each property as a parameter, such as properties.os_distro',
  status: 201,
  query: uploadQuerySchema,
  takesFile: true,
  reply: operationSchema,
} as const

export const openRoutes = {
  listClouds: {
    method: 'get',
    path: '/clouds',
    summary: 'List the clouds and their sign-in methods',
    reply: cloudListSchema,
  },
  signIn: {
    method: 'post',
    path: SESSION,
    summary: 'Sign in and get the session cookie',
    body: signInSchema,
    reply: sessionSchema,
  },
  getSession: { method: 'get', path: SESSION, summary: 'Read the present login', reply: sessionSchema },
  signOut: { method: 'delete', path: SESSION, summary: 'Sign out of this cloud', status: 204 },
} as const satisfies Record<string, Route>

export const scopedRoutes = {
  getScope: {
    method: 'get',
    path: SCOPE,
    summary: 'Read the roles and services of a scope',
    reply: scopeSchema,
  },
  getQuota: {
    method: 'get',
    path: `${SCOPE}/quota`,
    summary: 'Read the project’s limits and use',
    reply: quotaSchema,
    everyMs: 4000,
  },
  getUsage: {
    method: 'get',
    path: `${SCOPE}/usage`,
    summary: 'Read what the project’s instances held over the last day, week or month',
    query: usageQuerySchema,
    reply: usageSchema,
    everyMs: 600_000,
  },
  getSupport: {
    method: 'get',
    path: `${SCOPE}/support/{kind}`,
    summary: 'Tell which inputs of a kind this cloud cannot take',
    reply: supportSchema,
  },
  listResources: {
    method: 'get',
    path: `${SCOPE}/resources/{kind}`,
    summary: 'List, search and sort the resources of a kind',
    query: listQuerySchema,
    reply: listSchema,
  },
  search: {
    method: 'get',
    path: `${SCOPE}/search`,
    summary: 'Find resources of any kind by name, id, address or tag',
    query: searchQuerySchema,
    reply: foundSchema,
    internal: true,
  },
  exportList: {
    method: 'get',
    path: `${SCOPE}/csv/{kind}`,
    summary: 'Download all the resources of a kind that match, as CSV',
    query: csvQuerySchema,
    text: ['text/csv'],
  },
  getResource: {
    method: 'get',
    path: `${SCOPE}/resources/{kind}/{id}`,
    summary: 'Read a resource, live',
    reply: resourceSchema,
    everyMs: 3000,
  },
  peekResource: {
    method: 'get',
    path: `${SCOPE}/resources/{kind}/{id}/row`,
    summary: 'Read a resource’s row if it is at hand, without asking the cloud',
    reply: z.object({ row: rowSchema.optional() }),
    internal: true,
  },
  setProtection: {
    method: 'put',
    path: `${SCOPE}/resources/{kind}/{id}/protection`,
    summary: 'Protect a resource against destructive changes, or stop doing so',
    body: protection,
    reply: protection,
  },
  previewAction: {
    method: 'get',
    path: `${SCOPE}/resources/{kind}/{id}/actions/{action}`,
    summary: 'See what an action would do, such as a drain',
    reply: actionPreviewSchema,
  },
  runAction: {
    method: 'post',
    path: `${SCOPE}/resources/{kind}/{id}/actions/{action}`,
    summary: 'Start an action, such as a reboot',
    status: 202,
    body: valuesSchema,
    reply: operationSchema,
  },
  issueKubeconfig: {
    method: 'post',
    path: `${SCOPE}/resources/cluster/{id}/kubeconfig`,
    summary: 'Sign an administrator’s certificate and build a kubeconfig',
    body: kubeconfigRequestSchema,
    reply: kubeconfigSchema,
  },
  getClusterOverview: {
    method: 'get',
    path: `${SCOPE}/resources/cluster/{id}/overview`,
    summary: 'Read a cluster’s node groups, nodes, capacity and Heat stack',
    reply: clusterOverviewSchema,
    everyMs: 4000,
  },
  getStackResources: {
    method: 'get',
    path: `${SCOPE}/resources/stack/{id}/resources`,
    summary: 'Read a stack’s resources, nested ones too, and the cause of its failure',
    reply: stackResourcesSchema,
    everyMs: 3000,
  },
  getStackEvents: {
    method: 'get',
    path: `${SCOPE}/resources/stack/{id}/events`,
    summary: 'Read the newest events of a stack and its nested stacks',
    reply: stackEventsSchema,
    everyMs: 3000,
  },
  readStackParameters: {
    method: 'post',
    path: `${SCOPE}/stack-parameters`,
    summary: 'Read the parameters that a template declares. Heat fetches a URL',
    body: stackSourceSchema,
    reply: parameterFormSchema,
  },
  uploadImage: { method: 'post', ...upload },
  putImage: { method: 'put', ...upload, summary: 'The same as POST, for curl -T' },
  getConsoleLog: {
    method: 'get',
    path: `${SCOPE}/resources/instance/{id}/console-log`,
    summary: 'Read the end of an instance’s console log',
    query: consoleLogQuerySchema,
    reply: consoleLogSchema,
    everyMs: 3000,
  },
  openConsole: {
    method: 'post',
    path: `${SCOPE}/resources/instance/{id}/console`,
    summary: 'Get the address of an instance’s remote console',
    reply: consoleSchema,
  },
  getActionLog: {
    method: 'get',
    path: `${SCOPE}/resources/instance/{id}/action-log`,
    summary: 'Read what Nova has done to an instance, whoever asked for it',
    reply: actionLogSchema,
    everyMs: 4000,
  },
  createPlan: {
    method: 'post',
    path: `${SCOPE}/plans`,
    summary: 'Plan changes, without making them',
    status: 201,
    body: planRequestSchema,
    reply: planSchema,
  },
  getPlan: {
    method: 'get',
    path: `${SCOPE}/plans/{id}`,
    summary: 'Read a plan of your own',
    reply: planSchema,
  },
  applyPlan: {
    method: 'post',
    path: `${SCOPE}/plans/{id}/apply`,
    summary: 'Apply a plan, confirming each destructive change by its key',
    status: 202,
    body: applySchema,
    reply: operationSchema,
  },
  listOperations: {
    method: 'get',
    path: `${SCOPE}/operations`,
    summary: 'List operations, or the history of one resource',
    query: operationQuerySchema,
    reply: operationListSchema,
  },
  getOperation: {
    method: 'get',
    path: `${SCOPE}/operations/{id}`,
    summary: 'Read an operation',
    reply: operationSchema,
  },
  cancelOperation: {
    method: 'post',
    path: `${SCOPE}/operations/{id}/cancel`,
    summary: 'Stop an operation before its next call',
    status: 202,
    reply: operationSchema,
  },
  resumeOperation: {
    method: 'post',
    path: `${SCOPE}/operations/{id}/resume`,
    summary: 'Answer a paused operation',
    status: 202,
    body: resumeSchema,
    reply: operationSchema,
  },
  planRevert: {
    method: 'post',
    path: `${SCOPE}/operations/{id}/revert`,
    summary: 'Plan going back to the version that an operation left',
    status: 201,
    body: revertSchema,
    reply: planSchema,
  },
  exportActivity: {
    method: 'get',
    path: `${SCOPE}/activity`,
    summary: 'Download the operations that match, as CSV or JSON',
    query: activityQuerySchema,
    text: ['text/csv', 'application/json'],
  },
  listTracked: {
    method: 'get',
    path: `${SCOPE}/tracked`,
    summary: 'List what is tracked and protected, without asking the cloud',
    reply: trackedSchema,
  },
  planAdoption: {
    method: 'post',
    path: `${SCOPE}/adoption`,
    summary: 'Plan adopting all that is not tracked yet',
    status: 201,
    body: adoptionSchema,
    reply: planSchema,
  },
  getDrift: {
    method: 'get',
    path: `${SCOPE}/drift`,
    summary: 'Compare the tracked resources with the cloud',
    query: driftQuerySchema,
    reply: driftSchema,
    everyMs: 30_000,
  },
  planRestore: {
    method: 'post',
    path: `${SCOPE}/drift/restore`,
    summary: 'Plan putting the cloud back to what is tracked',
    status: 201,
    body: driftChoiceSchema,
    reply: planSchema,
  },
  planAccept: {
    method: 'post',
    path: `${SCOPE}/drift/accept`,
    summary: 'Plan tracking what the cloud has now, and forgetting what is gone',
    status: 201,
    body: driftChoiceSchema,
    reply: planSchema,
  },
  exportCode: {
    method: 'get',
    path: `${SCOPE}/export`,
    summary: 'Export the tracked resources, or those named, as OpenTofu or Pulumi code',
    query: exportQuerySchema,
    text: ['text/plain'],
  },
  exportSelection: {
    method: 'post',
    path: `${SCOPE}/export`,
    summary: 'Export resources of several kinds, or more than an address can name',
    body: exportRequestSchema,
    text: ['text/plain'],
  },
  showChanges: {
    method: 'post',
    path: `${SCOPE}/code`,
    summary: 'Show changes as code or as a curl call, without planning them',
    body: codeRequestSchema,
    text: ['text/plain'],
  },
  showPlan: {
    method: 'get',
    path: `${SCOPE}/plans/{id}/code`,
    summary: 'Show a plan of your own as code or as a curl call',
    query: codeQuerySchema,
    text: ['text/plain'],
  },
  planProgram: {
    method: 'post',
    path: `${SCOPE}/programs`,
    summary: 'Plan a Pulumi YAML program',
    status: 201,
    body: programRequestSchema,
    reply: planSchema,
  },
  lookUp: {
    method: 'get',
    path: `${SCOPE}/lookups/{lookup}`,
    summary: 'Find one resource by its properties',
    query: z.looseObject({}),
    reply: valuesSchema,
  },
} as const satisfies Record<string, Route>

export const routes = { ...openRoutes, ...scopedRoutes }

type ParamNames<Path> = Path extends `${string}{${infer Name}}${infer Rest}` ? Name | ParamNames<Rest> : never
type Parsed<Schema> = Schema extends z.ZodType ? z.output<Schema> : undefined

export type ParamsOf<R extends { path: string }> = Record<ParamNames<R['path']>, string>
export type QueryOf<R extends Route> = Parsed<R extends { query: infer S } ? S : undefined>
export type BodyOf<R extends Route> = Parsed<R extends { body: infer S } ? S : undefined>
export type ReplyOf<R extends Route> = Parsed<R extends { reply: infer S } ? S : undefined>

/** The address of a route, with its parameters filled in and escaped. */
export function urlOf<Path extends string>(path: Path, params: Record<ParamNames<Path>, string>): string {
  return (
    API_ROOT + path.replaceAll(/\{(\w+)\}/g, (_, name: ParamNames<Path>) => encodeURIComponent(params[name]))
  )
}

export function searchString(values: object): string {
  const given = Object.entries(values).filter(([, value]) => value !== undefined && value !== '')
  const search = new URLSearchParams(
    given.map(([key, value]): [string, string] => [key, String(value)]),
  ).toString()
  return search && `?${search}`
}
