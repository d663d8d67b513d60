/** Moves a stack's action along, one wave of resources at a time. */
import type { Cloud } from '../cloud.ts'
import { ApiError } from '../frame/errors.ts'
import type { Agent } from './agent.ts'
import { evaluate } from './evaluate.ts'
import { type Definition, isGone, resourceNamed, type Resource, type Stack } from './model.ts'
import { begin, draftOf, interrupt, report } from './progress.ts'
import { apply, blankResource, perform, poll } from './resource-tasks.ts'

const WAVE_MS = 300
const USUAL_TIMEOUT_MINS = 60

/** What rolling back a creation leaves. */
const EMPTY: Definition = {
  template: { heat_template_version: '2021-04-16' },
  files: {},
  environment: { parameters: {}, parameter_defaults: {}, resource_registry: {} },
}

const converges = ({ action }: Stack) => action === 'CREATE' || action === 'UPDATE' || action === 'ROLLBACK'

/** Deletes those that none of the others still needs. */
function clear(agent: Agent, draft: Stack, doomed: Resource[]): boolean {
  const free = doomed.filter(({ name }) => !doomed.some(({ needs }) => needs.includes(name)))
  // Leftovers of different templates may need each other in a circle.
  for (const each of free.length > 0 ? free : doomed)
    if (each.state !== 'IN_PROGRESS') perform(agent, draft, each, 'DELETE')
  return doomed.length === 0
}

/** Starts all that can start. True if nothing is left to do. */
function startWave(agent: Agent, draft: Stack): boolean {
  const isSettled = (each?: Resource) => each?.run === draft.run && each.state === 'COMPLETE'
  if (draft.action === 'DELETE') return clear(agent, draft, draft.resources)
  if (!converges(draft)) {
    const made = draft.resources.filter(({ retired, physicalId }) => !retired && physicalId !== null)
    for (const each of made) if (each.run !== draft.run) perform(agent, draft, each, draft.action)
    return made.every(isSettled)
  }
  const wanted = evaluate(agent, draft).wanted()
  for (const each of wanted)
    if (!resourceNamed(draft, each.name)) draft.resources.push(blankResource(agent, each))
  const hasSettled = (name: string) => isSettled(resourceNamed(draft, name))
  if (wanted.every(({ name }) => hasSettled(name))) {
    const unwanted = draft.resources.filter(
      (each) => each.retired || !wanted.some(({ name }) => name === each.name),
    )
    return clear(agent, draft, unwanted)
  }
  for (const each of wanted)
    if (resourceNamed(draft, each.name)?.run !== draft.run && each.needs.every(hasSettled))
      apply(agent, draft, each)
  return false
}

function step(agent: Agent, draft: Stack): number | undefined {
  const { action } = draft
  const working = draft.resources.filter(({ state }) => state === 'IN_PROGRESS')
  const dues = working.flatMap((each) => poll(agent, draft, each, (nested) => advance(agent, nested)) ?? [])
  draft.resources = draft.resources.filter(
    (each) => !isGone(each) && !(each.retired && each.action === 'INIT'),
  )
  const failed = draft.resources.find(({ run, state }) => run === draft.run && state === 'FAILED')
  if (failed) {
    if (dues.length > 0) return Math.min(...dues)
    report(agent, draft, {
      action,
      state: 'FAILED',
      reason: `Resource ${failed.action} failed: ${failed.reason}`,
    })
    return undefined
  }
  const { serial } = draft
  const reached = () => draft.resources.filter(({ run }) => run === draft.run).length
  const before = reached()
  if (startWave(agent, draft)) {
    if (action === 'CREATE' || action === 'UPDATE') draft.lastGood = draft.definition
    report(agent, draft, { action, state: 'COMPLETE', reason: `Stack ${action} completed successfully` })
    return undefined
  }
  const isWaiting = dues.length > 0 && draft.serial === serial && reached() === before
  return isWaiting ? Math.min(...dues) : agent.now + WAVE_MS * agent.cloud.pace
}

/** Says when to come back, unless the action has ended. */
export function advance(agent: Agent, stack: Stack): number | undefined {
  if (stack.state !== 'IN_PROGRESS') return undefined
  const draft = draftOf(stack)
  try {
    return step(agent, draft)
  } catch (error) {
    if (!(error instanceof ApiError)) throw error
    interrupt(agent, draft, 'cancelled')
    report(agent, draft, { action: draft.action, state: 'FAILED', reason: error.message })
    return undefined
  } finally {
    agent.cloud.stacks.put(draft)
  }
}

export function abort(agent: Agent, stack: Stack, reason: string): Stack {
  const draft = draftOf(stack)
  interrupt(agent, draft, reason)
  report(agent, draft, { action: draft.action, state: 'FAILED', reason })
  return agent.cloud.stacks.put(draft)
}

export const rollBack = (agent: Agent, stack: Stack): Stack =>
  begin(agent, stack, 'ROLLBACK', stack.lastGood ?? EMPTY)

export function advanceStack(cloud: Cloud, id: string, now: number): void {
  const stack = cloud.stacks.get(id)
  if (stack?.state !== 'IN_PROGRESS') return
  const agent = { cloud, now, projectId: stack.projectId, userId: stack.userId }
  const deadline = stack.startedAt + (stack.timeoutMins || USUAL_TIMEOUT_MINS) * 60_000
  if (now >= deadline) abort(agent, stack, 'Timed out')
  else {
    const due = advance(agent, stack)
    if (due !== undefined)
      cloud.transitions.put({ id, machine: 'stack', due: Math.min(Math.max(due, now), deadline) })
  }
  const ended = cloud.stacks.get(id)
  if (ended?.state === 'FAILED' && !ended.disableRollback && /CREATE|UPDATE/.test(ended.action))
    rollBack(agent, ended)
}
