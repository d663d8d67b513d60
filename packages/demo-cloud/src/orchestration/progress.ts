/** Begins, ends and interrupts a stack's actions, with the events that tell of them. */
import { stableId } from '../frame/ids.ts'
import type { Agent } from './agent.ts'
import { nestedStack } from './evaluate.ts'
import { statusOf, type Action, type Definition, type Progress, type Resource, type Stack } from './model.ts'

/** A copy to work on and then put back, since stored rows are never edited. */
export const draftOf = (stack: Stack): Stack => ({
  ...stack,
  resources: stack.resources.map((each) => ({ ...each })),
})

export function nextId(draft: Stack): string {
  draft.serial += 1
  return stableId(draft.id, draft.serial)
}

/** Moves a resource on, or without one the stack itself. */
export function report({ cloud, now }: Agent, draft: Stack, progress: Progress, resource?: Resource): void {
  Object.assign(resource ?? draft, progress)
  if (resource) resource.updatedAt = now
  cloud.stackEvents.put({
    id: nextId(draft),
    stackId: draft.id,
    resourceName: (resource ?? draft).name,
    physicalId: resource ? resource.physicalId : draft.id,
    status: statusOf(progress),
    reason: progress.reason,
    at: now,
  })
}

export function newStack(
  { projectId, userId, now }: Agent,
  given: Pick<Stack, 'id' | 'name' | 'definition'> & Partial<Stack>,
): Stack {
  const settings = { parent: null, tags: null, timeoutMins: null, disableRollback: true }
  const times = { createdAt: now, startedAt: now, updatedAt: null }
  const unused = { lastGood: null, resources: [], run: 0, serial: 0 }
  return {
    projectId,
    userId,
    action: 'INIT',
    state: 'COMPLETE',
    reason: '',
    ...settings,
    ...times,
    ...unused,
    ...given,
  }
}

/** Fails whatever is under way in the stack. */
export function interrupt(agent: Agent, draft: Stack, reason: string): void {
  for (const resource of draft.resources.filter(({ state }) => state === 'IN_PROGRESS')) {
    const { action } = resource
    report(agent, draft, { action, state: 'FAILED', reason: `${action} aborted (${reason})` }, resource)
    const nested = nestedStack(agent, resource)
    if (nested?.state !== 'IN_PROGRESS') continue
    const inner = draftOf(nested)
    interrupt(agent, inner, reason)
    report(agent, inner, { action: inner.action, state: 'FAILED', reason: `Stack ${inner.action} cancelled` })
    agent.cloud.stacks.put(inner)
  }
}

export function begin(
  agent: Agent,
  stack: Stack,
  action: Action,
  definition: Definition = stack.definition,
): Stack {
  const draft = { ...draftOf(stack), definition, run: stack.run + 1, startedAt: agent.now }
  if (action === 'UPDATE') draft.updatedAt = agent.now
  interrupt(agent, draft, 'cancelled')
  report(agent, draft, { action, state: 'IN_PROGRESS', reason: `Stack ${action} started` })
  // Only the root is woken; it moves its nested stacks along.
  if (!stack.parent) agent.cloud.transitions.put({ id: stack.id, machine: 'stack', due: agent.now })
  return agent.cloud.stacks.put(draft)
}
