import { findKind } from '@sextant/resources'
import { useQuery } from '@tanstack/react-query'
import { Link } from '@tanstack/react-router'

import { problemOf } from '../api/client.ts'
import { glanceQuery } from '../api/queries.ts'
import { useScope, whyMissing } from '../hooks/use-scope.ts'
import { links } from '../links.ts'
import { LockMark } from '../state/marks.tsx'
import { WordSkeleton } from '../ui/Skeleton.tsx'
import { labelOf, nameOf } from '../util/words.ts'

const UUID = /^[\da-f]{8}(-?[\da-f]{4}){3}-?[\da-f]{12}$/i

/** What to call a reference whose target cannot be found. */
export function strayName(kind: string, value: string): string {
  return UUID.test(value) ? `Unknown ${labelOf(kind)} ${value.slice(0, 8)}` : value
}

/** The row that an id or a name refers to. */
export function useReferenced(kindName: string, value: string) {
  const { scope, info } = useScope()
  const kind = findKind(kindName)
  const enabled = value !== '' && kind !== undefined && !whyMissing(info, kind)
  const query = useQuery({ ...glanceQuery(scope, kindName, { id: value }), enabled, staleTime: 60_000 })
  const row = query.data?.items[0]
  return { row, pending: !row && (query.isLoading || query.data?.complete === false), error: query.error }
}

interface Props {
  kind: string
  value: string
  /** The name that it had, should it be gone. */
  known?: string
  plain?: boolean
}

export function RefName({ kind, value, known, plain }: Props) {
  const { scope } = useScope()
  const { row, pending, error } = useReferenced(kind, value)
  if (pending) return known ?? <WordSkeleton />
  if (!row) {
    const why = error
      ? `could not be looked up. ${problemOf(error).detail}`
      : 'was deleted, or you cannot see it.'
    return (
      <span className="text-muted" title={`${value} ${why}`}>
        {known ?? strayName(kind, value)}
      </span>
    )
  }
  return (
    <>
      {plain || !findKind(kind)?.group ? (
        nameOf(kind, row)
      ) : (
        <Link {...links.detail(scope, kind, row.id)} className="link">
          {nameOf(kind, row)}
        </Link>
      )}
      <LockMark kind={kind} id={row.id} className="ml-1" />
    </>
  )
}
