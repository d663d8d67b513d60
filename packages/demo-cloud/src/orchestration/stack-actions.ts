import { z } from 'zod'

import { fail } from '../frame/errors.ts'
import type { Call } from '../frame/route.ts'
import { stackRoute } from './common.ts'
import { statusOf, type Action, type Stack } from './model.ts'
import { begin } from './progress.ts'
import { abort, rollBack } from './stack-tasks.ts'
import { own, refuse } from './values.ts'

const simple = (action: Action) => (call: Call, stack: Stack) => {
  if (stack.state === 'IN_PROGRESS')
    fail(409, `Stack ${stack.name} already has an action (${stack.action}) in progress.`, 'ActionInProgress')
  begin(call, stack, action)
}

function cancel(call: Call, stack: Stack, allowed: string[]): Stack {
  if (!allowed.includes(statusOf(stack)))
    refuse(`Cancelling update when stack is ${statusOf(stack)} is not supported.`, 'NotSupported')
  return abort(call, stack, `Stack ${stack.action} cancelled`)
}

const ACTIONS: Record<string, (call: Call, stack: Stack) => unknown> = {
  check: simple('CHECK'),
  suspend: simple('SUSPEND'),
  resume: simple('RESUME'),
  cancel_update: (call, stack) => rollBack(call, cancel(call, stack, ['UPDATE_IN_PROGRESS'])),
  cancel_without_rollback: (call, stack) => cancel(call, stack, ['UPDATE_IN_PROGRESS', 'CREATE_IN_PROGRESS']),
}

export const stackActionRoute = stackRoute('POST', '/actions', 'action', (call, stack) => {
  const [name, ...others] = Object.keys(call.body(z.record(z.string(), z.unknown())))
  if (name === undefined) fail(400, 'No action specified.')
  if (others.length > 0) fail(400, 'Multiple actions specified.')
  const act = own(ACTIONS, name) ?? fail(400, `Invalid action ${name} specified`)
  act(call, { ...stack, userId: call.userId })
  return { status: 200 }
})
