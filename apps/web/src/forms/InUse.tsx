import { findKind, type Kind, type Problem } from '@sextant/resources'
import { useQuery } from '@tanstack/react-query'
import { Link } from '@tanstack/react-router'
import type { ReactNode } from 'react'

import { relatedQuery } from '../api/queries.ts'
import { useScope } from '../hooks/use-scope.ts'
import { links } from '../links.ts'
import { LockMark } from '../state/marks.tsx'
import { Notice } from '../ui/Notice.tsx'
import { count, nameOf } from '../util/words.ts'

interface Props {
  kind: Kind
  id: string
  /** The refusal, once there is one. It may be about users in other projects, which no list here shows. */
  problem?: Problem
  children?: ReactNode
}

/** What uses a resource, and so stands in the way of changing it. */
export function InUse({ kind, id, problem, children }: Props) {
  const { scope } = useScope()
  const [related] = kind.related ?? []
  const user = findKind(related?.kind ?? '')
  const { data } = useQuery({
    ...relatedQuery(scope, user?.name ?? '', related?.field ?? '', id),
    enabled: user !== undefined,
  })
  if (!user || (!problem && !data?.total)) return null
  return (
    <Notice
      tone={problem ? 'bad' : 'warning'}
      announce={problem && 'alert'}
      title={data?.total ? `In use by ${count(data.total, user.label, user.plural)}` : problem?.title}
    >
      <ul aria-label={`The ${user.plural} that use it`} className="flex flex-wrap gap-x-3 empty:hidden">
        {data?.items.map((row) => (
          <li key={row.id}>
            <Link {...links.detail(scope, user.name, row.id)} className="link inline-block py-0.5">
              {nameOf(user.name, row)}
            </Link>
            <LockMark kind={user.name} id={row.id} className="ml-1" />
          </li>
        ))}
      </ul>
      <p>
        {problem?.detail ??
          `Meanwhile it can only be renamed, hidden or made public. For anything else, save a copy and upgrade the ${user.plural} to it.`}
      </p>
      {children}
    </Notice>
  )
}
