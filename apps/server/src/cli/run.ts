import { isForeseen, problemOf, toProblem } from '@sextant/engine'
import { ConfigError } from '@sextant/openstack'
import type { Problem } from '@sextant/resources'

import { StartError } from '../options.ts'
import { apply, cancel, plan, resume } from './apply.ts'
import { type CommandName, type Invocation, readInvocation, usageOf } from './arguments.ts'
import { labelOf } from './files.ts'
import { sentenceOf } from './follow.ts'
import { drift, exportResources, kubeconfig } from './read.ts'
import type { Result } from './result.ts'
import { guardOutput, print, printJson, tell } from './terminal.ts'

const HANDLERS: Record<CommandName, (invocation: Invocation) => Promise<Result>> = {
  plan,
  apply,
  drift,
  export: exportResources,
  kubeconfig,
  resume,
  cancel,
}

function problemFrom(error: unknown): Problem {
  if (isForeseen(error)) return toProblem(error)
  if (error instanceof StartError || error instanceof ConfigError)
    return problemOf('badRequest', error.message)
  if (error instanceof Error) tell(...(error.stack ?? '').split('\n'))
  return problemOf('internal', `Sextant ran into a fault of its own: ${String(error)}`)
}

/** Mistakes in a file take the form that editors can jump to. */
function tellProblem(problem: Problem, file?: string): void {
  if (!file || !problem.errors?.length) return tell(`sextant: ${sentenceOf(problem)}`)
  for (const { path, message, line } of problem.errors)
    tell(line ? `${file}:${line}: ${message}` : [file, path, message].filter(Boolean).join(': '))
}

/** Sets the exit code and never exits, so that a slow reader still gets all of the output. */
export async function run(command: CommandName, argv: string[]): Promise<void> {
  guardOutput()
  // Known before the flags are read, since a mistake in them is told in JSON too.
  const isJson = argv.includes('--json')
  let file: string | undefined
  try {
    const invocation = readInvocation(command, argv, process.env)
    if (invocation === 'help') return print(usageOf(command))
    if (command === 'plan' || command === 'apply') file = labelOf(invocation.operand)
    const { json, lines = [], text, exitCode } = await HANDLERS[command](invocation)
    if (isJson) printJson(json)
    else if (text) process.stdout.write(text)
    else print(lines)
    process.exitCode = exitCode
  } catch (error) {
    const problem = problemFrom(error)
    tellProblem(problem, file)
    if (isJson) printJson(problem)
    process.exitCode = 1
  }
}
