/** Plans the difference between a program and what it made before. */
import { type Plan, type Program } from '@sextant/resources'

import { mapInBatches } from '../../batches.ts'
import type { Context } from '../../context.ts'
import type { Plans } from '../../plans.ts'
import { invalid, ProblemError } from '../../problem.ts'
import type { RecordStore, Work } from '../../store.ts'
import { toChange } from '../../views.ts'
import { listingsOf, readRecords } from '../records.ts'
import { untangle } from './circles.ts'
import { toIntent, toRemovals } from './intents.ts'
import { at, type Keyed, lacks, match } from './match.ts'

/** The planner knows changes by their place, and the program's author knows them by their line. */
function inProgram(error: unknown, { resources }: Program, removals: Keyed[]): unknown {
  if (!(error instanceof ProblemError)) return error
  if (removals.some(({ key }) => key === error.change)) {
    const advice = `The program no longer lists ${error.change}, and so would delete it. To keep it, forget it first.`
    return new ProblemError(error.code, `${error.message} ${advice}`)
  }
  const errors = error.errors?.map(({ path, message }) => {
    const [, index, field = ''] = /^changes\.(\d+)\.(?:inputs\.(.*)|.*)$/.exec(path) ?? []
    const resource = resources[Number(index)]
    return resource ? at(resource, field, message) : { path, message }
  })
  if (errors && error.code === 'invalid') return invalid(...errors)
  const culprit = resources.find(({ key }) => key === error.change)
  return new ProblemError(error.code, error.message, {
    errors: errors ?? (culprit && [at(culprit, '', error.message)]),
  })
}

/** Sextant hides a value by the field that holds it, and not by where it came from. */
function leaks({ secrets }: Program, { changes }: Work): string[] {
  return changes.flatMap((change) =>
    toChange(change, false).fields.flatMap(({ path, to }) => {
      const shown = JSON.stringify(to)
      return Object.entries(secrets)
        .filter(([, value]) => shown.includes(JSON.stringify(value).slice(1, -1)))
        .map(
          ([name]) =>
            `The secret ${name} goes into ${path} of ${change.key}, which everyone in the project can read.`,
        )
    }),
  )
}

export async function planProgram(
  ctx: Context,
  { plans, records }: { plans: Plans; records: RecordStore },
  program: Program,
  body: unknown,
): Promise<Plan> {
  const listed = (await readRecords(ctx, records)).flatMap((record) =>
    listingsOf(ctx, record).flatMap((listing) =>
      listing.program === program.name ? { record, listing } : [],
    ),
  )
  const matches = await mapInBatches(program.resources, (resource) => match(ctx, resource, listed))
  const warnings = [...program.warnings]
  const changes = matches.map((each) => ({ ...each, intent: toIntent(ctx, program, each) }))
  const errors = [...matches.flatMap(lacks), ...untangle(changes, warnings)]
  for (const { resource, id } of matches.filter((each) => each.imported && each.imported !== each.id))
    warnings.push(`There is no ${resource.importId} to import, so ${resource.key} goes on meaning ${id}.`)
  if (errors.length > 0) throw invalid(...errors)

  // Programs without a name cannot be told apart, so what one leaves out may be another's.
  const dropped = program.name ? listed.filter((each) => !matches.some((found) => found.listed === each)) : []
  if (!program.name)
    warnings.push('This program has no name, so taking an entry out of it deletes nothing. Give it one.')
  const removals = toRemovals(ctx, program, dropped, warnings)
  const request = [...changes.map(({ intent }) => intent), ...removals]
  const title = `Apply ${program.name ? `the program ${program.name}` : 'a program'}`
  return plans
    .create(
      ctx,
      request,
      { title, warnings, program: program.name, call: { path: '/programs', body } },
      (work) => leaks(program, work),
    )
    .catch((error: unknown) => Promise.reject(inProgram(error, program, removals)))
}
