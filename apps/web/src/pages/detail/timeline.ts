import type { ActionLog, Operation } from '@sextant/resources'

export type LogEntry = ActionLog['items'][number]
type Moment = { operation: Operation; entry?: undefined } | { operation?: undefined; entry: LogEntry }

const timeOf = (at?: string | null) => Date.parse(at ?? '') || 0

/** Our operations and what the cloud did for others, newest first. `hasOlder`: not all operations are loaded. */
export function timelineOf(operations: Operation[], log: LogEntry[], hasOlder: boolean): Moment[] {
  const owners = new Map(
    operations.flatMap((operation) => operation.steps.map((step) => [step.requestId, operation] as const)),
  )
  // An older entry may belong to an operation that is not loaded yet.
  const horizon = hasOlder ? timeOf(operations.at(-1)?.createdAt) : 0
  // An operation that the log knows takes its place from the log, whose clock is another and counts whole seconds.
  const placed = new Map<Operation | LogEntry, number>()
  for (const entry of log) {
    const owner = owners.get(entry.requestId)
    if (owner ?? timeOf(entry.at) >= horizon) placed.set(owner ?? entry, timeOf(entry.at))
  }
  for (const operation of operations) {
    if (!placed.has(operation)) placed.set(operation, timeOf(operation.createdAt))
  }
  return [...placed]
    .toSorted(([, a], [, b]) => b - a)
    .map(([each]) => ('steps' in each ? { operation: each } : { entry: each }))
}
