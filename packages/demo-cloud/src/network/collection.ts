import { randomUUID } from 'node:crypto'

import { z } from 'zod'

import { fail } from '../frame/errors.ts'
import { linkedList, paginate } from '../frame/paging.ts'
import { admin, anyToken, enforce, member, ok, reaches, route, type Call } from '../frame/route.ts'
import type { Route } from '../frame/service.ts'
import type { Table } from '../frame/table.ts'
import { zulu } from '../frame/time.ts'
import type { Owned } from './model.ts'
import { checkQuota } from './quotas.ts'

const NOT_FILTERS = ['limit', 'marker', 'fields', 'sort_key', 'sort_dir', 'page_reverse']
const COMMON_FILTERS = ['id', 'project_id', 'tenant_id', 'description']

/** What is particular to one of Neutron's resources; the rest of their API is alike. */
export interface Collection<T extends Owned> {
  /** As in bodies: `security_group`. */
  singular: string
  table(call: Call): Table<T>
  notFound(id: string): never
  /** Whether projects other than its own can see it. */
  isShared?(call: Call, row: T): boolean
  filters: string[]
  view(call: Call, row: T): Record<string, unknown>
  create?(call: Call): T
  /** Adds what comes with a new row. */
  afterCreate?(call: Call, row: T): void
  update?(call: Call, row: T): T
  /** Refuses if the row is in use, and removes what goes with it. */
  beforeDelete?(call: Call, row: T): void
}

/** The fields that every creation takes. */
export const commonFields = {
  name: z.string().max(255).default(''),
  description: z.string().max(255).default(''),
  project_id: z.string().optional(),
  tenant_id: z.string().optional(),
}

/** The fields that every edit takes. */
export const labels = { name: z.string().max(255), description: z.string().max(255) }

const tagging = z.strictObject({ tags: z.array(z.string().min(1).max(255)).max(50) })

export function invalid(reason: string): never {
  fail(400, `Invalid input for operation: ${reason}.`, 'InvalidInput')
}

export function badRequest(resource: string, reason: string): never {
  fail(400, `Bad ${resource} request: ${reason}.`, 'BadRequest')
}

export function newRow(call: Call, given: z.infer<z.ZodObject<typeof commonFields>>) {
  const project_id = given.project_id ?? given.tenant_id ?? call.projectId
  if (!reaches(call, project_id)) {
    fail(
      400,
      "Specifying 'project_id' or 'tenant_id' other than the authenticated project in request requires admin privileges",
    )
  }
  return {
    id: randomUUID(),
    name: given.name,
    description: given.description,
    project_id,
    createdAt: call.now,
  }
}

const canSee = <T extends Owned>(call: Call, kind: Collection<T>, row: T) =>
  reaches(call, row.project_id) || (kind.isShared?.(call, row) ?? false)

export function lookUp<T extends Owned>(call: Call, kind: Collection<T>, id: string): T | undefined {
  const row = kind.table(call).get(id)
  return row && canSee(call, kind, row) ? row : undefined
}

export const find = <T extends Owned>(call: Call, kind: Collection<T>, id: string): T =>
  lookUp(call, kind, id) ?? kind.notFound(id)

function show<T extends Owned>(call: Call, kind: Collection<T>, row: T) {
  const whole = {
    id: row.id,
    ...kind.view(call, row),
    description: row.description,
    project_id: row.project_id,
    tenant_id: row.project_id,
    tags: row.tags ?? [],
    created_at: zulu(row.createdAt),
    updated_at: zulu(row.createdAt),
    revision_number: 1,
  }
  const fields = call.query.getAll('fields')
  return fields.length === 0
    ? whole
    : Object.fromEntries(Object.entries(whole).filter(([key]) => fields.includes(key)))
}

function filterOf<T extends Owned>(call: Call, kind: Collection<T>): (row: T) => boolean {
  const tests = [...new Set(call.query.keys())]
    .filter((key) => !NOT_FILTERS.includes(key))
    .map((key) => {
      if (![...COMMON_FILTERS, ...kind.filters].includes(key))
        fail(400, `['${key}'] is invalid attribute for filtering`)
      const wanted = call.query.getAll(key).map((value) => value.toLowerCase())
      const field = key === 'tenant_id' ? 'project_id' : key
      return (row: T) => {
        // Most filters are answered by the row itself, which spares building 100,000 views.
        const value: unknown = field in row ? Reflect.get(row, field) : kind.view(call, row)[field]
        return spellings(value).some((spelling) => wanted.includes(spelling.toLowerCase()))
      }
    })
  return (row) => canSee(call, kind, row) && tests.every((test) => test(row))
}

/** The filter values that match: any item of a list, and `key=value` for the fields of an object. */
function spellings(value: unknown): string[] {
  if (Array.isArray(value)) return value.flatMap(spellings)
  if (value instanceof Object) return Object.entries(value).map((entry) => entry.join('='))
  return [String(value)]
}

export function collectionRoutes<T extends Owned>(kind: Collection<T>): Route[] {
  const { singular } = kind
  const path = `/${singular.replaceAll('_', '-')}s` as const
  const own = (call: Call, rule: string) => {
    const row = find(call, kind, call.param('id'))
    if (row.project_id !== call.projectId) enforce(call, admin(rule))
    return row
  }
  const routes = [
    route(`GET ${path}/:id/tags`, anyToken, (call) =>
      ok({ tags: find(call, kind, call.param('id')).tags ?? [] }),
    ),
    route(`PUT ${path}/:id/tags`, member(`update_${singular}s_tags`), (call) => {
      const { tags } = call.body(tagging)
      kind.table(call).put({ ...own(call, `update_${singular}s_tags`), tags })
      return ok({ tags })
    }),
    route(`GET ${path}`, anyToken, (call) => {
      const where = filterOf(call, kind)
      const page = paginate(call, kind.table(call).all(), {
        where,
        badMarker: (id) => kind.notFound(id),
        maxLimit: Infinity,
      })
      return ok(linkedList(`${singular}s`, page, (row) => show(call, kind, row)))
    }),
    route(`GET ${path}/:id`, anyToken, (call) =>
      ok({ [singular]: show(call, kind, find(call, kind, call.param('id'))) }),
    ),
  ]
  const update = kind.update?.bind(kind)
  if (update) {
    routes.push(
      route(`PUT ${path}/:id`, member(`update_${singular}`), (call) => {
        const row = update(call, own(call, `update_${singular}`))
        return ok({ [singular]: show(call, kind, kind.table(call).put(row)) })
      }),
    )
  }
  const create = kind.create?.bind(kind)
  if (!create) return routes
  return [
    ...routes,
    route(`POST ${path}`, member(`create_${singular}`), (call) => {
      const row = create(call)
      checkQuota(call.cloud, row.project_id, singular)
      kind.table(call).put(row)
      kind.afterCreate?.(call, row)
      return { status: 201, body: { [singular]: show(call, kind, row) } }
    }),
    route(`DELETE ${path}/:id`, member(`delete_${singular}`), (call) => {
      const row = own(call, `delete_${singular}`)
      kind.beforeDelete?.(call, row)
      kind.table(call).delete(row.id)
      return { status: 204 }
    }),
  ]
}
