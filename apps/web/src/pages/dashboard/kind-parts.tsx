import type { Kind, ResourceList, Row } from '@sextant/resources'
import { Link } from '@tanstack/react-router'
import type { ReactNode } from 'react'

import { CreateButton } from '../../actions/CreateButton.tsx'
import { useScope } from '../../hooks/use-scope.ts'
import { links } from '../../links.ts'
import { LockMark } from '../../state/marks.tsx'
import { nameOf } from '../../util/words.ts'

export function ViewAll({ kind, list }: { kind: Kind; list?: ResourceList }) {
  const { scope } = useScope()
  if (!list?.total) return null
  return (
    <Link {...links.list(scope, kind.name)} className="py-1 text-accent hover:underline">
      View all {list.total.toLocaleString('en')}
      {!list.complete && '+'}
    </Link>
  )
}

export function NoneYet({ kind }: { kind: Kind }) {
  return (
    <div className="flex h-47 flex-col items-center justify-center gap-4 px-6 text-center">
      <p className="text-muted">{kind.summary}</p>
      <CreateButton kind={kind} label={`${kind.verb ?? 'Create'} the first one`} />
    </div>
  )
}

export function NamedRow({ kind, row, children }: { kind: Kind; row: Row; children: ReactNode }) {
  const { scope } = useScope()
  return (
    <>
      <Link
        {...links.detail(scope, kind.name, row.id)}
        className="truncate py-1 font-medium hover:text-accent"
      >
        {nameOf(kind.name, row)}
      </Link>
      <LockMark kind={kind.name} id={row.id} />
      <span className="ml-auto flex shrink-0 items-center gap-4 pl-2">{children}</span>
    </>
  )
}
