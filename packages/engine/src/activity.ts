/** Which operations a query asks for. */
import type { Operation, OperationQuery } from '@sextant/resources'

const DAY_MS = 24 * 60 * 60_000

function wordsOf({ id, title, changes, steps, results, error }: Operation): string {
  return [
    id,
    title,
    error?.detail,
    error?.requestId,
    ...changes.flatMap((change) => [change.name, change.id, ...change.fields.map(({ path }) => path)]),
    ...results.map((result) => result.id),
    ...steps.map((step) => step.requestId),
  ]
    .join('\n')
    .toLowerCase()
}

export function activityFilter({ status, author, q, since, until }: OperationQuery) {
  const from = since ? Date.parse(since) : -Infinity
  const to = until ? Date.parse(until) + (until.includes('T') ? 0 : DAY_MS - 1) : Infinity
  const words = q?.toLowerCase().split(/\s+/) ?? []
  const isTooOld = ({ createdAt }: Pick<Operation, 'createdAt'>) => Date.parse(createdAt) < from
  const matches = (operation: Operation): boolean => {
    const text = words.length > 0 ? wordsOf(operation) : ''
    const { id, name } = operation.author
    return (
      operation.status === (status ?? operation.status) &&
      (!author || [id, name].some((each) => each.toLowerCase() === author.toLowerCase())) &&
      !isTooOld(operation) &&
      Date.parse(operation.createdAt) <= to &&
      words.every((word) => text.includes(word))
    )
  }
  return { matches, isTooOld }
}
