import { Link } from '@tanstack/react-router'

import { ownerOf, whyOwned } from '../../actions/limits.ts'
import { useScope } from '../../hooks/use-scope.ts'
import { links } from '../../links.ts'
import { LockMark } from '../../state/marks.tsx'
import { Notice } from '../../ui/Notice.tsx'
import type { Subject } from './extras/Extras.tsx'

export function ManagedBy({ kind, resource }: Subject) {
  const { scope } = useScope()
  const owner = resource.managedBy
  if (!owner) return null
  const link = (
    <Link {...links.detail(scope, owner.kind, owner.id)} className="link font-medium">
      {ownerOf(kind, owner)}
      <LockMark kind={owner.kind} id={owner.id} className="ml-1" />
    </Link>
  )
  return (
    <Notice tone="idle">
      {whyOwned(kind, resource) ? (
        <p>
          This {kind.label} is read-only, because it belongs to {link}. Change that instead.
        </p>
      ) : (
        <p>
          This {kind.label} was made by {link}, whose next update may undo what you change here.
        </p>
      )}
    </Notice>
  )
}
