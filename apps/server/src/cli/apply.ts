/** The commands that plan and run operations. */
import { isFinished, type Plan, type ProgramRequest } from '@sextant/resources'

import { StartError } from '../options.ts'
import { planProgram } from '../programs.ts'
import type { Invocation } from './arguments.ts'
import { readProgramFile } from './files.ts'
import { follow } from './follow.ts'
import { called, planLines } from './plan-lines.ts'
import type { Result } from './result.ts'
import { type Session, withSession } from './session.ts'
import { canAsk, confirm, counted, print, tell, warn } from './terminal.ts'

async function readRequest({ operand, all }: Invocation): Promise<ProgramRequest> {
  const pairs = (flag: string, form: string) =>
    all(flag).map((pair) => {
      const at = pair.indexOf('=')
      // The value is never quoted, as it may be a secret.
      if (at < 1) throw new StartError(`--${flag} takes ${form}.`)
      return [pair.slice(0, at).trim(), pair.slice(at + 1)] as const
    })
  const secrets = pairs('config-env', 'NAME=VARIABLE').map(([name, variable]) => {
    const value = process.env[variable]
    if (value === undefined)
      throw new StartError(`The variable that --config-env names for ${name} is not set.`)
    return [name, value] as const
  })
  const config = Object.fromEntries([...pairs('config', 'NAME=VALUE'), ...secrets])
  return { source: await readProgramFile(operand), config }
}

async function makePlan({ engine, ctx }: Session, request: ProgramRequest): Promise<Plan> {
  // A command that was killed leaves its operation behind, and without a server nothing else would show it.
  for (const { id, title, status, author } of (await engine.operations.list(ctx, {})).items) {
    if (!isFinished(status) && author.id === ctx.connection.token.user.id)
      warn(`“${title}” is ${status}. See “sextant resume ${id}” and “sextant cancel ${id}”.`)
  }
  return planProgram(engine, ctx, request)
}

export async function plan(invocation: Invocation): Promise<Result> {
  const request = await readRequest(invocation)
  const made = await withSession(invocation, (session) => makePlan(session, request))
  return { json: made, lines: planLines(made) }
}

export async function apply(invocation: Invocation): Promise<Result> {
  const request = await readRequest(invocation)
  return withSession(invocation, async (session) => {
    const made = await makePlan(session, request)
    const destructive = made.changes.filter((change) => change.destructive)
    const mustAsk = destructive.length > 0 && !invocation.has('yes')
    const isPrinted = !invocation.has('json')
    if (isPrinted) print(planLines(made))
    // Whoever is asked must see the plan, wherever standard output goes.
    if (mustAsk && canAsk() && !(isPrinted && process.stdout.isTTY)) tell(...planLines(made))
    if (made.changes.length === 0) return { json: { plan: made, operation: null } }
    if (mustAsk) {
      const victims =
        destructive.length > 5 ? counted(destructive.length, 'resource') : destructive.map(called).join(', ')
      await confirm(`This plan destroys data in ${victims}.`)
    }
    const keys = destructive.map((change) => change.key)
    const operation = await follow(session, () => session.engine.plans.apply(session.ctx, made.id, keys))
    return { json: { plan: made, operation }, exitCode: operation.status === 'succeeded' ? 0 : 1 }
  })
}

export function resume(invocation: Invocation): Promise<Result> {
  const { operand: id } = invocation
  const choice = invocation.last('choice')
  return withSession(invocation, async (session) => {
    const {
      engine: { operations },
      ctx,
    } = session
    const operation = await follow(session, () =>
      choice ? operations.resume(ctx, id, choice) : operations.get(ctx, id),
    )
    return { json: operation, exitCode: operation.status === 'succeeded' ? 0 : 1 }
  })
}

export function cancel(invocation: Invocation): Promise<Result> {
  return withSession(invocation, async (session) => ({
    json: await follow(session, () => session.engine.operations.cancel(session.ctx, invocation.operand), {
      cancel: true,
    }),
  }))
}
