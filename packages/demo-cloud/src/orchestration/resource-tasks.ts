/** Begins an action on one resource, and finds out how it has ended. */
import { ApiError } from '../frame/errors.ts'
import type { Agent } from './agent.ts'
import { fateOf, isNest, nestedDefinition, typeFor } from './catalogue.ts'
import { nestedStack, type Wanted } from './evaluate.ts'
import { GROUP } from './heat-types.ts'
import { resourceNamed, type Action, type Resource, type Stack } from './model.ts'
import { begin, newStack, nextId, report } from './progress.ts'
import { changedKeys } from './resource-type.ts'
import { refuse } from './values.ts'

const CHANGED = 'state changed'

function reportFailure(agent: Agent, draft: Stack, resource: Resource, type: string, message: string): void {
  const isMember =
    resourceNamed(agent.cloud.stacks.get(draft.parent?.id) ?? draft, draft.parent?.resource ?? '')?.kind ===
    GROUP
  const place = isMember ? `resources[${resource.name}]` : `resources.${resource.name}`
  const reason = `${type}: ${place}${/^resources[.[]/.test(message) ? '.' : ': '}${message}`
  report(agent, draft, { action: resource.action, state: 'FAILED', reason }, resource)
}

/** A refusal fails the resource, and not the request that happened to move the clock. */
function attempt<T>(agent: Agent, draft: Stack, resource: Resource, work: () => T): T | undefined {
  try {
    return work()
  } catch (error) {
    if (!(error instanceof ApiError)) throw error
    reportFailure(agent, draft, resource, error.type ?? 'BadRequest', error.message)
    return undefined
  }
}

function start(agent: Agent, draft: Stack, resource: Resource, action: Action, work: () => void): void {
  resource.run = draft.run
  report(agent, draft, { action, state: 'IN_PROGRESS', reason: CHANGED }, resource)
  attempt(agent, draft, resource, work)
}

export function blankResource({ now }: Agent, { name, type, kind, needs }: Wanted): Resource {
  const unmade = { physicalId: null, properties: {}, run: 0, retired: false, createdAt: now, updatedAt: now }
  return { name, type, kind, needs, action: 'INIT', state: 'COMPLETE', reason: '', ...unmade }
}

function create(agent: Agent, draft: Stack, resource: Resource): void {
  const { kind, properties } = resource
  const id = nextId(draft)
  const name = `${draft.name}-${resource.name}-${id.slice(-12)}`
  if (isNest(kind)) {
    const definition = nestedDefinition(draft.definition, kind, properties)
    const parent = { id: draft.id, resource: resource.name }
    resource.physicalId = begin(agent, newStack(agent, { id, name, definition, parent }), 'CREATE').id
  } else {
    resource.physicalId =
      agent.adopt?.(kind, properties) ?? typeFor(kind).create?.(agent, properties, name) ?? id
  }
}

/** Brings a resource to what the template wants. */
export function apply(agent: Agent, draft: Stack, wanted: Wanted): void {
  const { name, type, kind, needs } = wanted
  const properties = wanted.properties()
  const namesakes = draft.resources.filter((each) => each.name === name)
  // A rollback takes back the resource that was about to be replaced.
  const present =
    namesakes.find((each) => fateOf(each, kind, properties) === 'unchanged') ?? resourceNamed(draft, name)
  const fate = fateOf(present, kind, properties)
  const resource = present && fate !== 'replaced' ? present : blankResource(agent, wanted)
  if (resource !== present) draft.resources.push(resource)
  for (const each of namesakes) Object.assign(each, { retired: each !== resource, run: 0 })
  const before = resource.properties
  Object.assign(resource, { type, kind, needs, properties, run: draft.run })
  if (fate === 'unchanged') return
  if (fate !== 'updated') return start(agent, draft, resource, 'CREATE', () => create(agent, draft, resource))
  const changed = changedKeys(before, properties)
  resource.changed = changed
  start(agent, draft, resource, 'UPDATE', () => {
    const nested = nestedStack(agent, resource)
    const made = { ...resource, id: resource.physicalId ?? '' }
    if (nested) begin(agent, nested, 'UPDATE', nestedDefinition(draft.definition, kind, properties))
    else typeFor(kind).update?.(agent, made, changed, before)
  })
}

/** Deletes, checks, suspends or resumes. */
export function perform(agent: Agent, draft: Stack, resource: Resource, action: Action): void {
  start(agent, draft, resource, action, () => {
    const [nested, type, id] = [nestedStack(agent, resource), typeFor(resource.kind), resource.physicalId]
    if (nested) begin(agent, nested, action)
    else if (id === null) return
    else if (action === 'DELETE') type.remove?.(agent, { ...resource, id })
    else if (type.exists?.(agent, id) === false)
      refuse(`${resource.type} ${id} could not be found.`, 'NotFound')
    else if (action !== 'CHECK') type.act?.(agent, { ...resource, id })
  })
}

/** Ends the resource's action if it is over, or else says when to look again. */
export function poll(
  agent: Agent,
  draft: Stack,
  resource: Resource,
  advance: (nested: Stack) => number | undefined,
) {
  return attempt(agent, draft, resource, () => {
    const [nested, id] = [nestedStack(agent, resource), resource.physicalId]
    const type = typeFor(resource.kind)
    const due = nested
      ? advance(nested)
      : id === null
        ? undefined
        : type.busyUntil?.(agent, { ...resource, id })
    if (due !== undefined) return due
    const ended = nestedStack(agent, resource)
    if (ended?.state === 'FAILED') {
      const [, cause, message] = /^Resource \w+ failed: (\w+): (.*)$/s.exec(ended.reason) ?? []
      refuse(message ?? ended.reason, cause)
    }
    report(agent, draft, { action: resource.action, state: 'COMPLETE', reason: CHANGED }, resource)
    return undefined
  })
}
