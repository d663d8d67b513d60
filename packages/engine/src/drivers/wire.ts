/** Helpers for reading OpenStack's replies. */
import {
  hasCode,
  OpenStackError,
  path,
  type ServiceClient,
  type ListCall,
  type VersionRange,
} from '@sextant/openstack'
import type { Kind, Resource } from '@sextant/resources'
import { z } from 'zod'

import type { Context } from '../context.ts'
import type { Driver, Live } from '../driver.ts'

/** Clouds leave a field out, send null or send an empty string, and all mean the same. */
export const maybeText = z
  .string()
  .nullish()
  .transform((value) => value || null)

export const maybeNumber = z.number().nullable().default(null)

export const textMap = z
  .record(z.string(), z.coerce.string())
  .nullish()
  .transform((value) => value ?? {})

export const textList = z
  .array(z.string())
  .nullish()
  .transform((value) => value ?? [])

export const isUuid = (text: string): boolean => /^[0-9a-f]{8}(-?[0-9a-f]{4}){3}-?[0-9a-f]{12}$/i.test(text)

/** A time without a zone is UTC. */
export const time = maybeText.transform((value) => {
  const date = new Date(value && !/(Z|[+-]\d\d:\d\d)$/.test(value) ? `${value}Z` : (value ?? Number.NaN))
  return Number.isNaN(date.getTime()) ? null : date.toISOString()
})

interface Collection<K extends Kind, Wire> extends Omit<ListCall<Wire>, 'query'> {
  service: (ctx: Context) => ServiceClient
  /** Where one item is, less its id. */
  path: string
  listPath?: string
  query?: (ctx: Context) => ListCall<Wire>['query']
  /** The key that wraps a single item, if any. */
  itemKey?: string
  /** Whether the item belongs in this scope. An admin's token sees every project's. */
  belongs?: (item: Wire, ctx: Context) => boolean
  toLive: (item: Wire, ctx: Context) => Live<K>
}

/** `list` and `find` for an ordinary REST collection. */
export function collection<K extends Kind, Wire>(
  kind: K,
  options: Collection<K, Wire>,
): Required<Pick<Driver<K>, 'kind' | 'list' | 'find'>> {
  const { service, itemKey, schema, version, belongs = () => true, toLive } = options
  const wrapped = itemKey ? z.object({ [itemKey]: schema }).transform((body) => body[itemKey]) : schema
  return {
    kind,
    async *list(ctx) {
      const pages = service(ctx).pages(options.listPath ?? options.path, {
        ...options,
        query: options.query?.(ctx),
      })
      for await (const { items, date } of pages) {
        yield { items: items.filter((item) => belongs(item, ctx)).map((item) => toLive(item, ctx)), date }
      }
    },
    async find(ctx, id) {
      // Under some collections this word is the list, not an item.
      if (id === 'detail' && options.listPath) return undefined
      const item = await service(ctx).find<Wire | undefined>(options.path + path`/${id}`, {
        schema: wrapped,
        version,
      })
      const live = item && belongs(item, ctx) ? toLive(item, ctx) : undefined
      // Magnum also answers to names, but tracking and locks need the one true id.
      return live?.id === id ? live : undefined
    },
  }
}

/** Runs a read that the resource can be shown without, and notes a gap when its service is down. */
export async function orGap<T>(
  gaps: Resource['gaps'],
  fields: string[],
  read: () => Promise<T>,
): Promise<T | undefined> {
  try {
    return await read()
  } catch (error) {
    if (!(error instanceof OpenStackError)) throw error
    gaps.push({ fields, reason: error.message })
    return undefined
  }
}

/** Undoing what is already gone is a success. */
export function unlessGone(call: Promise<{ requestId?: string }>): Promise<{ requestId?: string }> {
  return call.catch((error: unknown) => {
    if (!hasCode(error, 'notFound')) throw error
    return { requestId: error.requestId }
  })
}

export function deleteIfThere(service: ServiceClient, where: string, version?: VersionRange) {
  return unlessGone(service.request('DELETE', where, { version }))
}

/** The provider's `valueSpecs`, as fields of a request. */
export function toExtra(specs: Record<string, string> = {}): Record<string, string | boolean> {
  return Object.fromEntries(
    Object.entries(specs).map(([key, value]) => [key, value === 'true' || (value !== 'false' && value)]),
  )
}

/** The id of something that joins two resources and has no id of its own. Neither half can hold a tilde. */
export const pairId = (first: string, second: string): string => `${first}~${second}`

/** The provider joins the two with a slash. */
export const pairFromImportId = (importId: string): string => importId.replace('/', '~')

export function splitPair(id: string): [string, string] | undefined {
  const [first, second, ...rest] = id.split('~')
  return first && second && rest.length === 0 ? [first, second] : undefined
}
