/** Heat's own forecast, with each resource named by its path through the nested stacks. */
import type { PartChange, StackResource } from '@sextant/resources'
import { z } from 'zod'

import { type Context, heat } from '../../context.ts'
import type { Live } from '../../driver.ts'
import { remember } from '../../remember.ts'
import { maybeText } from '../wire.ts'
import { pathOf } from './read.ts'
import { blame } from './source.ts'

/** Heat checks every reference in a template against the other services. */
const timeoutMs = 120_000

const itemSchema = z.object({
  resource_name: z.string(),
  resource_type: z.string(),
  stack_name: z.string(),
  parent_resource: maybeText,
  resource_identity: z.object({ stack_id: maybeText }).optional(),
})
type Item = z.infer<typeof itemSchema>

const byPath = (a: PartChange, b: PartChange) =>
  a.path.join('/').localeCompare(b.path.join('/'), 'en', { numeric: true }) ||
  a.change.localeCompare(b.change)

/** A stack that does not exist yet has no id, and is named after the root and the resources that lead to it. */
function pathsOf(root: string, items: Item[], known: Map<string | null | undefined, string[]>) {
  const above = (item: Item, depth: number): string[] => {
    const { parent_resource: parent, stack_name: name } = item
    if (!parent) return []
    const holders =
      depth > 0 ? items.filter((each) => each.resource_name === parent && each.stack_name !== name) : []
    const paths = known.has(item.resource_identity?.stack_id)
      ? [known.get(item.resource_identity?.stack_id) ?? []]
      : holders.map((holder) => [...above(holder, depth - 1), parent])
    const middle = name.startsWith(`${root}-`) ? name.slice(root.length + 1, -parent.length - 1) : ''
    return (
      paths.find((path) => [root, ...path].join('-') === name) ?? paths[0] ?? [middle, parent].filter(Boolean)
    )
  }
  const cache = new Map<string, string[]>()
  return (item: Item) => [...remember(cache, item.stack_name, () => above(item, 10)), item.resource_name]
}

export async function previewCreate(ctx: Context, body: { stack_name: string }): Promise<PartChange[]> {
  const flat = z
    .array(z.unknown())
    .transform((nested) => nested.flat(Infinity))
    .pipe(z.array(itemSchema))
  const call = { body, schema: z.object({ stack: z.object({ resources: flat }) }), timeoutMs }
  const items = (await heat(ctx).request('POST', '/stacks/preview', call).catch(blame)).data.stack.resources
  const pathTo = pathsOf(body.stack_name, items, new Map())
  return items
    .map((item): PartChange => ({ path: pathTo(item), type: item.resource_type, change: 'added' }))
    .toSorted(byPath)
}

const CHANGES = ['added', 'updated', 'replaced', 'deleted'] as const

export async function previewUpdate(
  ctx: Context,
  stack: Live,
  resources: StackResource[],
  { method, body }: { method: 'PUT' | 'PATCH'; body: object },
): Promise<PartChange[]> {
  const schema = z.object({ resource_changes: z.record(z.string(), z.array(itemSchema)) })
  const call = { body, schema, query: { show_nested: true }, timeoutMs }
  const { data } = await heat(ctx)
    .request(method, `${pathOf(stack)}/preview`, call)
    .catch(blame)
  const nests = resources.filter((each) => each.nestedStackId)
  const known = new Map(nests.map(({ nestedStackId, path }) => [nestedStackId, path]))
  const pathTo = pathsOf(stack.name, Object.values(data.resource_changes).flat(), known)
  const isNest = (path: string[]) => nests.some((each) => each.path.join('/') === path.join('/'))
  return (
    CHANGES.flatMap((change) =>
      (data.resource_changes[change] ?? []).map((item) => ({
        path: pathTo(item),
        type: item.resource_type,
        change,
      })),
    )
      // Heat calls every nested stack updated, whether or not anything in it changes.
      .filter(({ path, change }) => change !== 'updated' || !isNest(path))
      .toSorted(byPath)
  )
}
