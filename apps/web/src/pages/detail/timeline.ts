import type { ActionLog, Operation } from '@sextant/resources'

export type LogEntry = ActionLog['items'][number]
type Moment = { operation: Operation; entry?: undefined } | { operation?: undefined; entry: LogEntry }

const timeOf = ({ operation, entry }: Moment) => Date.parse(operation?.createdAt ?? entry?.at ?? '') || 0

/** Our operations and what the cloud did for others, newest first. `hasOlder`: not all operations are loaded. */
export function timelineOf(operations: Operation[], log: LogEntry[], hasOlder: boolean): Moment[] {
  const ours = new Set(operations.flatMap(({ steps }) => steps.map((step) => step.requestId)))
  const known = operations.map((operation): Moment => ({ operation }))
  // An older entry may belong to an operation that is not loaded yet.
  const horizon = hasOlder ? Math.min(...known.map(timeOf)) : 0
  const others = log
    .map((entry): Moment => ({ entry }))
    .filter((moment) => !ours.has(moment.entry?.requestId) && timeOf(moment) >= horizon)
  return [...known, ...others].toSorted((a, b) => timeOf(b) - timeOf(a))
}
