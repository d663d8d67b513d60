import { type Context, type Engine, invalid, isForeseen, lookUp } from '@sextant/engine'
import { readProgram } from '@sextant/iac/program'
import type { Plan, ProgramRequest } from '@sextant/resources'

const ABOUT_THE_ARGUMENTS = ['invalid', 'notFound', 'conflict', 'noService']

export async function planProgram(engine: Engine, ctx: Context, request: ProgramRequest): Promise<Plan> {
  const read = await readProgram(request, (name, args) =>
    lookUp(ctx, name, args).catch((error: unknown) => {
      // A cloud that is down is not the program's fault.
      if (isForeseen(error) && ABOUT_THE_ARGUMENTS.includes(error.code)) return error.message
      throw error
    }),
  )
  if (read.errors) throw invalid(...read.errors)
  return engine.state.program(ctx, read.program, { source: request.source, config: read.openConfig })
}
