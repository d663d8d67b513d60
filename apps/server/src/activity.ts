/** The history of a project, as a file. */
import { type Context, type Engine, ProblemError } from '@sextant/engine'
import type { ActivityQuery, Change, Operation, TextReply } from '@sextant/resources'

import { writeCsv } from './csv.ts'

const MAX_OPERATIONS = 20_000

const shown = (value: unknown) => (value === null || value === undefined ? '(none)' : JSON.stringify(value))

function rowOf(operation: Operation, change?: Change): Record<string, string | null | undefined> {
  const steps = operation.steps.filter(({ key }) => key === change?.key)
  const error = steps.find((step) => step.error)?.error ?? operation.error
  return {
    started: operation.createdAt,
    finished: operation.finishedAt,
    user: operation.author.name,
    title: operation.title,
    outcome: operation.status,
    action: change?.action,
    kind: change?.kind,
    name: change?.name,
    id: operation.results.find(({ key }) => key === change?.key)?.id,
    effect: change?.effect,
    changes: change?.fields.map(({ path, from, to }) => `${path}: ${shown(from)} → ${shown(to)}`).join('\n'),
    steps: steps.map(({ label, status }) => `${label}: ${status}`).join('\n'),
    requestIds: steps.flatMap(({ requestId }) => requestId ?? []).join(' '),
    error: error?.detail,
    operationId: operation.id,
  }
}

const COLUMNS =
  'started finished user title outcome action kind name id effect changes steps requestIds error operationId'.split(
    ' ',
  )

/** A row for each change. */
export function toCsv(operations: Operation[]): string {
  const rows = operations.flatMap((operation) =>
    operation.changes.length > 0
      ? operation.changes.map((change) => rowOf(operation, change))
      : rowOf(operation),
  )
  return writeCsv(COLUMNS, rows)
}

export async function exportActivity(
  engine: Engine,
  ctx: Context,
  { format, ...query }: ActivityQuery,
): Promise<TextReply> {
  const operations: Operation[] = []
  for await (const operation of engine.operations.scan(ctx, query)) {
    if (operations.push(operation) > MAX_OPERATIONS)
      throw new ProblemError('tooLarge', 'One file holds at most 20,000 operations. Narrow the dates.')
  }
  const fileName = `activity.${format}`
  return format === 'csv'
    ? { text: toCsv(operations), type: 'text/csv', fileName }
    : { text: `${JSON.stringify(operations, null, 2)}\n`, type: 'application/json', fileName }
}
