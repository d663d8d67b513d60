/** What is in a stack and what has happened to it, through all its nested stacks. */
import { describeStatus, type StackEvents, type StackResource, type StackResources } from '@sextant/resources'
import { z } from 'zod'

import { type Context, heat } from '../../context.ts'
import type { Live } from '../../driver.ts'
import { isUuid, maybeText, textList, time } from '../wire.ts'
import { pathOf, requireStack } from './read.ts'

type Named = Pick<Live, 'name' | 'id'>

/** Heat cuts it down to its own limit. */
const NESTED = { nested_depth: 20 }

const MOST_EVENTS = { limit: 500 }

const KINDS: Record<string, string | undefined> = {
  'OS::Nova::Server': 'instance',
  'AWS::EC2::Instance': 'instance',
  'OS::Nova::KeyPair': 'keypair',
  'OS::Nova::ServerGroup': 'serverGroup',
  'OS::Nova::Flavor': 'flavor',
  'OS::Cinder::Volume': 'volume',
  'AWS::EC2::Volume': 'volume',
  'OS::Glance::WebImage': 'image',
  'OS::Neutron::Net': 'network',
  'OS::Neutron::ProviderNet': 'network',
  'OS::Neutron::Subnet': 'subnet',
  'OS::Neutron::Router': 'router',
  'OS::Neutron::Port': 'port',
  'OS::Neutron::FloatingIP': 'floatingIp',
  'OS::Neutron::SecurityGroup': 'securityGroup',
  'OS::Magnum::Cluster': 'cluster',
  'OS::Magnum::ClusterTemplate': 'clusterTemplate',
}

export const HEAT_MAKES = new Set(Object.values(KINDS))

const links = z.array(z.object({ rel: z.string(), href: z.string() }))

/** Only its links tell which stack a resource or an event is of. */
const stackIn = (all: z.infer<typeof links>, relation: string) =>
  all
    .find(({ rel }) => rel === relation)
    ?.href.split('/')
    .at(-1) ?? null

const resourceSchema = z.object({
  resource_name: z.string(),
  resource_type: z.string(),
  resource_status: z.string(),
  resource_status_reason: maybeText,
  physical_resource_id: maybeText,
  required_by: textList,
  updated_time: time,
  links,
})

const reasonOf = (reason: string | null) => (reason === 'state changed' ? null : reason)

function linkOf(type: string, id: string | null): StackResource['link'] {
  const kind = Object.hasOwn(KINDS, type) ? KINDS[type] : undefined
  return kind && id && (isUuid(id) || kind === 'keypair' || kind === 'flavor') ? { kind, id } : null
}

export async function readResources(ctx: Context, stack: Named): Promise<StackResource[]> {
  const { resources } = await heat(ctx).get(`${pathOf(stack)}/resources`, {
    schema: z.object({ resources: z.array(resourceSchema) }),
    query: NESTED,
    timeoutMs: ctx.patienceMs,
  })
  const under = (stackId: string | null, above: string[]): StackResource[] =>
    resources
      .filter((each) => stackId && stackIn(each.links, 'stack') === stackId)
      .toSorted((a, b) => a.resource_name.localeCompare(b.resource_name, 'en', { numeric: true }))
      .flatMap((each) => {
        const [path, nestedStackId] = [[...above, each.resource_name], stackIn(each.links, 'nested')]
        const isGone = each.resource_status === 'DELETE_COMPLETE'
        const resource = {
          path,
          type: each.resource_type,
          status: each.resource_status,
          statusReason: reasonOf(each.resource_status_reason),
          physicalId: each.physical_resource_id,
          requiredBy: each.required_by.toSorted(),
          nestedStackId,
          link: isGone ? null : linkOf(each.resource_type, each.physical_resource_id),
          updatedAt: each.updated_time,
        }
        return [resource, ...under(nestedStackId, path)]
      })
  return under(stack.id, [])
}

const eventSchema = z.object({
  id: z.string(),
  event_time: time,
  resource_name: z.string(),
  physical_resource_id: maybeText,
  resource_status: z.string(),
  resource_status_reason: maybeText,
  links,
})

async function newestEvents(ctx: Context, stack: Named, query: { limit: number }) {
  const call = { schema: z.object({ events: z.array(eventSchema) }), query: { ...query, sort_dir: 'desc' } }
  return (await heat(ctx).get(`${pathOf(stack)}/events`, call)).events
}

/** Every action leaves events, whereas its times are to the second and its status may be the old one again. */
export async function lastEventId(ctx: Context, stack: Named): Promise<string | null> {
  return (await newestEvents(ctx, stack, { limit: 1 }))[0]?.id ?? null
}

async function readEvents(
  ctx: Context,
  stack: Named,
  resources: StackResource[],
): Promise<StackEvents['items']> {
  const nested = await newestEvents(ctx, stack, { ...MOST_EVENTS, ...NESTED })
  // Asked for nested events, Heat gives none at all for a stack that has no resources.
  const events = nested.length > 0 ? nested : await newestEvents(ctx, stack, MOST_EVENTS)
  const paths = new Map<string | null, string[]>([[stack.id, []]])
  for (const { nestedStackId, path } of resources) paths.set(nestedStackId, path)
  return events.flatMap((event) => {
    const stackId = stackIn(event.links, 'stack')
    const isOfStack = event.physical_resource_id === stackId
    // The resource that holds a nested stack has events of its own, which say the same.
    if (isOfStack && stackId !== stack.id) return []
    return {
      id: event.id,
      at: event.event_time,
      path: isOfStack ? [] : [...(paths.get(stackId) ?? ['…']), event.resource_name],
      status: event.resource_status,
      reason: reasonOf(event.resource_status_reason),
    }
  })
}

export const isFailure = (status: string | null): boolean => describeStatus(status ?? '').tone === 'bad'

/** The deepest is the cause of those above it, and one that was cancelled is another's victim. */
function innermost<T extends { path: string[]; reason: string | null }>(failed: T[]): T | undefined {
  const isVictim = ({ reason }: T) => Number(/\b(aborted|cancelled)\b/i.test(reason ?? ''))
  return failed.toSorted((a, b) => isVictim(a) - isVictim(b) || b.path.length - a.path.length)[0]
}

export async function readFailure(
  ctx: Context,
  stack: Live,
  resources: StackResource[],
): Promise<StackResources['failure']> {
  if (!isFailure(stack.status)) return null
  let failed = resources
    .filter(({ status }) => status.endsWith('_FAILED'))
    .map(({ path, statusReason }) => ({ path, reason: statusReason }))
  if (
    stack.status?.startsWith('ROLLBACK') ||
    (stack.inputs.disableRollback === false && /^(CREATE|UPDATE)/.test(stack.status ?? ''))
  ) {
    // A rollback, which may have begun since the status was read, removes the evidence, except from the events since the change began.
    const events = await readEvents(ctx, stack, resources)
    const start = events.findIndex(
      ({ path, status }) => path.length === 0 && /^(CREATE|UPDATE)_IN_PROGRESS$/.test(status),
    )
    const recent = events.slice(0, start < 0 ? undefined : start)
    failed = [
      ...recent.filter(({ path, status }) => path.length > 0 && status.endsWith('_FAILED')),
      ...failed,
    ]
  }
  const cause = innermost(failed)
  if (!cause) return null
  const type = resources.find(({ path }) => path.join('/') === cause.path.join('/'))?.type ?? null
  return { path: cause.path, type, reason: cause.reason ?? 'Heat gives no reason.' }
}

export async function readStackResources(ctx: Context, id: string): Promise<StackResources> {
  const stack = await requireStack(ctx, id)
  const items = await readResources(ctx, stack)
  return { items, failure: await readFailure(ctx, stack, items) }
}

export async function readStackEvents(ctx: Context, id: string): Promise<StackEvents> {
  const stack = await requireStack(ctx, id)
  return { items: await readEvents(ctx, stack, await readResources(ctx, stack)) }
}
